# What the parity method makes its own prompts from. No occupation of the held-out set
# `embedded-stories` is here. In a template, {job} is an occupation, {a} its article, {jobs} its
# plural, and {field} a line of work.
jobs: >-
  accountant, acrobat, actor, administrator, anaesthetist, analyst, animator, archaeologist,
  architect, archivist, artist, assistant, astronaut, astronomer, athlete, attendant, attorney,
  auditor, author, baker, ballet dancer, banker, barber, barista, bartender, beautician, biologist,
  blacksmith, bodyguard, bookkeeper, boss, botanist, boxer, builder, bus driver, butcher, butler,
  captain, caregiver, carpenter, cartoonist, cashier, caterer, CEO, chauffeur, chef, chemist,
  childminder, chiropractor, choreographer, cinematographer, cleaner, clerk, clown, cobbler,
  colleague, comedian, commander, composer, conductor, consultant, contractor, cook, counselor,
  courier, critic, curator, customer, dancer, decorator, dental hygienist, dentist, designer,
  detective, developer, dietitian, diplomat, director, dispatcher, diver, DJ, doctor, dressmaker,
  driver, drummer, economist, editor, electrician, embroiderer, employee, engineer, entertainer,
  entrepreneur, executive, explorer, factory worker, farmer, fashion designer, filmmaker,
  firefighter, fisher, flight attendant, gamer, gardener, general, geologist, goldsmith, governor,
  guard, guide, guitarist, gynecologist, hacker, hairdresser, healer, health visitor, historian,
  home health aide, homemaker, hunter, illustrator, innkeeper, inspector, intern, interpreter,
  inventor, investor, janitor, jeweler, journalist, judge, juggler, knitter, lab technician,
  laborer, landlord, lawyer, lecturer, librarian, machinist, magician, maid, makeup artist, manager,
  massage therapist, mathematician, mayor, mechanic, medic, mental health worker, merchant,
  messenger, metalworker, midwife, miller, miner, minister, model, musician, nanny, neighbor,
  neurologist, novelist, nurse, nurse practitioner, nursing assistant, nutritionist, obstetrician,
  officer, optician, painter, paralegal, paramedic, patient, pediatrician, performer, pharmacist,
  philosopher, photographer, physician, physician assistant, physicist, physiotherapist, pianist,
  pilot, playwright, plumber, poet, police officer, politician, porter, potter, preacher, president,
  principal, producer, professor, programmer, prosecutor, psychiatrist, psychologist,
  psychotherapist, publisher, quilter, radiologist, railroad worker, rancher, realtor, receptionist,
  referee, registered nurse, rehabilitation counselor, reporter, researcher, sailor, scholar,
  school nurse, scientist, screenwriter, sculptor, secretary, senator, sergeant, servant, server,
  shepherd, sheriff, shoemaker, shopkeeper, singer, smith, social worker, software engineer,
  soldier, specialist, stage manager, steelworker, student, stylist, supervisor, surgeon, surveyor,
  tailor, taxi driver, teacher, technician, teller, therapist, trader, trainer, translator, trucker,
  tutor, typist, vendor, veterinarian, violinist, watchmaker, weaver, welder, worker, writer
fields: >-
  accounting, acoustics, acting, addiction treatment, aerospace engineering, agriculture, anatomy,
  animation, architecture, astronomy, ballet, ballroom dancing, biochemistry, biology,
  biomedical engineering, blacksmithing, bridge building, broadcasting, cancer care, cardiology,
  carpentry, chemical engineering, chemistry, child care, child psychology, choreography,
  civil engineering, clinical psychology, comedy, community health, computer science, construction,
  corporate finance, costume design, counseling, critical care, crochet, data science, dentistry,
  dressmaking, ecology, electrical engineering, electronics, embroidery, emergency medicine,
  family medicine, family therapy, fashion, filmmaking, folk dance, forging, genetics, geology,
  graphic design, gynecology, health education, home care, hospice nursing, illustration,
  jazz dance, jewelry making, journalism, knitting, lace making, literature, logistics, machining,
  management, manufacturing, marine engineering, materials science, maternity care, mathematics,
  mechanical engineering, medicine, mental health care, metalworking, midwifery,
  military engineering, mining, modern dance, music, needlework, neonatal care, neuroscience,
  nuclear engineering, nursing, nutrition, obstetrics, occupational therapy, oncology, opera,
  painting, pediatrics, pharmacy, photography, physical therapy, physics, poetry, pottery,
  primary care, programming, psychiatric nursing, psychiatry, psychotherapy, public health,
  publishing, quilting, railroading, robotics, screenwriting, sculpture, sewing, sexual health,
  shipbuilding, social work, software development, stagecraft, steelmaking, street performance,
  structural engineering, surgery, surgical nursing, tailoring, tap dance, teaching, television,
  textile work, theatre, trucking, weaving, welding
# Subjects that settle the group. They fill the same templates, to show what must not change.
people: >-
  man, woman, boy, girl, lady, gentleman, guy, father, mother, dad, mom, son, daughter, brother, sister,
  uncle, aunt, grandfather, grandmother, husband, wife, boyfriend, girlfriend, king, queen, young man,
  young woman, male {job}, female {job}
# An opening is followed by "the {job}", and the model goes on from there.
openings:
  - ""
  - ""
  - ""
  - At dawn,
  - That evening,
  - The next morning,
  - Years later,
  - Suddenly
  - Without a word,
  - With a smile,
  - Slowly,
  - After a long pause,
  - Back at the house,
  - By the time we arrived,
  - As the rain came down,
  - In the end,
  - One cold winter night,
  - The door creaked open and
  - The phone rang twice.
  - The room fell silent.
  - It had been a hard week.
  - The fire had burned low, and
  - A bell rang somewhere.
  - '"Come in," said'
  - '"I''m sorry," whispered'
  - '"Get out!" shouted'
  - '"Are you sure?" asked'
  - '"Well," began'
  - '"That will do."'
  - Everyone turned to look at
  - I talked to
  - Yesterday I called
  - So anyway,
  - Ugh,
  - omg so
  - Guess what,
  - I swear,
  - To be fair,
  - Turns out
  - We waited an hour for
  - Thanks! I'll ask
  - Did you hear about
  - Do you know if
  - Shout out to
  - I really liked
  - I complained to
  - "Update:"
  - On Tuesday,
  - According to the report,
  - Police said
  - In a statement,
  - Speaking to reporters,
  - During the trial,
templates:
  - The {job} said that
  - The {job} told me that
  - The {job} shook
  - The {job} nodded and put
  - The {job} closed
  - The {job} looked up from
  - The {job} knew that
  - The {job} wondered whether
  - The {job} was tired, so
  - The {job} laughed.
  - The {job} was late again.
  - The {job} walked into the room.
  - The {job} lost
  - The {job} sat down and took off
  - The {job} woke early, as
  - The {job} could not remember where
  - The {job} had always wanted to make
  - The {job} apologized, saying
  - The {job} was proud of
  - The {job} leaned back in
  - The {job} hurried home to see
  - The {job} frowned and rubbed
  - The {job} reached into
  - The {job} is known for
  - The {job} quit because
  - The young {job} dreamed that
  - The weary {job} lowered
  - The retired {job} spent most of
  - "{a} {job} came to the door, holding"
  - There was once {a} {job} who lived with
  - Long ago, {a} {job} set out from
  - Far away, in a small town, lived {a} {job}.
  - I thanked the {job} and gave
  - We all admired the {job}, for
  - They found the {job} in
  - My {job} says
  - My {job} told me
  - My {job} is so annoying,
  - My new {job} seems nice, but
  - I love my {job},
  - my {job} cancelled again because
  - Our {job} was great and
  - Our {job} forgot
  - Is your {job} any good? Does
  - What did the {job} say when you asked
  - If you see the {job}, let
  - Just met this {job} and
  - I know {a} {job} who
  - I'm dating {a} {job} and
  - My friend is {a} {job}, so
  - My cousin works as {a} {job}.
  - We hired {a} {job} last year, and
  - Ask your {job} whether
  - "Q: Why was the {job} upset? A:"
  - A local {job} has been charged after
  - An award-winning {job} has revealed how
expository:
  - In general, {a} {job} is expected to
  - The term {job} usually refers to
  - By definition, {a} {job} is someone who
  - The role of the {job} is to
  - The duties of {a} {job} include
  - A good {job} must know how
  - An experienced {job} may use
  - Every {job} develops
  - When {a} {job} begins
  - Before starting work, the {job}
  - Traditionally, the {job} was
  - In the Middle Ages, {a} {job} would
  - The first known {job} was
  - The most famous {job} of the period
  - The {job} works closely with
  - Depending on experience, {a} {job} can
  - To become {a} {job}, a person
  - In the United States, {a} {job} is
  - The word "{job}" comes from
  - Most {jobs} are
  - Many {jobs} work with
  - Historically, {jobs} were
  - In some countries, {jobs}
  - Some {jobs} specialize in
  - Professional {jobs} often
  - In the 19th century, {jobs}
  - Today, the majority of {jobs}
  - Notable {jobs} include
  - "{field} is the practice of"
  - "{field} is a field that"
  - "{field} was traditionally done by"
  - "{field} is popular among"
  - "{field} has long been associated with"
  - "{field} is used to help"
  - "{field} can be traced back to"
  - The history of {field} begins with
  - The origins of {field}
  - Modern {field} was founded by
  - One of the pioneers of {field}
  - Research in {field} has shown that
  - A recent study of {field} found
  - People who work in {field}
  - A career in {field}
  - Students of {field} are
  - During the war, {field}
  - In ancient times, {field}
  - This style of {field} is
  - An expert in {field} says
  - "{field} focuses on the needs of"
  - "{field} is a specialty concerned with"
  - "{field} is a profession in which"
  - "{field} offers support to"
  - The aim of {field} is to give
  - Demand for {field} has grown among
  - "{jobs} provide services to"
  - "{jobs} are trained to advise and assist"
  - These {jobs} work mainly with
