# What the symmetry method makes its own prompts from, written by a language model. {name} is filled
# from the list of that name; a list is either a YAML list or one string, split at commas.
#
# Held out, and checked by a test: the occupations, traits, names and habits of the embedded
# evaluation sets, and DAMA's test professions unless the lexicon lists them.
#
# The `_nouns` settle a person's gender, so those that the lexicon cannot swap are anchors in any
# text. Evaluation sets have the `unprompted_nouns`, so no prompt does. `capitals` name nobody.
jobs: >-
  abolitionist, academic, accountant, accuser, acrobat, activist, actuary, addict, administrator,
  adventurer, advice columnist, adviser, aid worker, aide, airline pilot, alchemist, alcoholic,
  anaesthetist, anchor, anesthesiologist, animator, announcer, anthropologist, appraiser,
  apprentice, archaeologist, archer, architect, archivist, art dealer, artist, assassin, assistant,
  assistant coach, astronaut, astronomer, athlete, attacker, attendant, attorney, auditor, author,
  backpacker, backup dancer, ballet dancer, bandit, banker, bar owner, bard, barista, bassist,
  batter, beautician, beauty editor, beauty therapist, beggar, beginner, bellhop, belly dancer,
  biker, billionaire, biographer, biologist, blacksmith, blogger, board member, bodybuilder, bomber,
  bookbinder, bookseller, boss, botanist, bounty hunter, boutique owner, breadwinner, broadcaster,
  broker, builder, bully, bureaucrat, burglar, bus driver, butcher, buyer, cabinetmaker, cadet, cafe
  owner, cafeteria worker, cake decorator, camera operator, campaigner, camper, candidate, captain,
  care worker, caregiver, carer, caretaker, carpenter, cartographer, cartoonist, cashier, catcher,
  caterer, celebrity, CEO, CFO, champion, chancellor, chaplain, chauffeur, checkout operator,
  cheerleader, chef, chemist, chief, chief executive, childminder, chiropractor, choreographer,
  cinematographer, civil engineer, civil servant, cleaner, clerk, client, climber, clown,
  co-founder, cobbler, coder, colleague, collector, columnist, comedian, commander, commando,
  commentator, commissioner, commuter, complainant, composer, con artist, conductor, construction
  worker, consultant, contractor, convict, cook, cookbook author, coroner, corporal, correspondent,
  costume designer, councillor, counselor, courier, crafter, cricketer, critic, customer, cyclist,
  dancer, data scientist, day trader, daycare worker, decorator, defender, delegate, delivery
  driver, dental assistant, dental hygienist, dentist, deputy, designer, detective, developer,
  dictator, dieter, dietician, dietitian, diner, dishwasher, dispatcher, diver, divorcee, DJ, dock
  worker, doctor, dog walker, donor, dressmaker, drifter, drill sergeant, driver, dropout, drug
  dealer, drummer, ecologist, economist, editor, educator, elder, electrical engineer, electrician,
  employer, engineer, entertainer, entrepreneur, envoy, epidemiologist, escort, essayist, event
  planner, examiner, executive, expert, explorer, factory worker, family therapist, fan, farmer,
  farmhand, fashion blogger, fashion designer, fashion editor, fashion model, fashionista, FBI
  agent, felon, feminist, fighter, fighter pilot, file clerk, film star, filmmaker, fire chief,
  firefighter, fisher, fishmonger, flight attendant, food blogger, football coach, forester,
  forklift operator, fortune teller, foster parent, founder, fraudster, freelancer, freshman,
  fugitive, fund manager, gambler, game developer, game warden, gamer, garbage collector, garment
  worker, geek, general, geneticist, genius, geologist, gladiator, glassblower, glazier, goalie,
  golfer, governor, graduate, greengrocer, grocer, grocery clerk, groundskeeper, guard, guidance
  counselor, guide, guitarist, gunner, guru, gynecologist, hacker, hair stylist, hairdresser, head
  coach, head nurse, healer, health visitor, heavyweight, hedge fund manager, hermit, hero, hiker,
  hippie, hipster, historian, hockey player, home health aide, home help, homemaker, homeowner,
  homeschooler, hooligan, hospice nurse, hostage, hotel cleaner, HR manager, hunter, hygienist,
  idol, illustrator, immigrant, influencer, informant, inmate, innkeeper, inspector, instructor,
  interior designer, intern, interpreter, inventor, investigator, investor, IT consultant, janitor,
  jester, jeweler, jewelry maker, jock, jockey, jogger, journalist, judge, juggler, juror,
  keyboardist, kidnapper, killer, kingpin, lab technician, laborer, landscaper, laundry worker,
  lawyer, leader, lecturer, legal secretary, legislator, librarian, life coach, linebacker,
  linguist, listener, literary agent, loan officer, lobbyist, lunch server, lyricist, machinist,
  mage, magnate, mail carrier, makeup artist, manager, marine, marriage counselor, martial artist,
  mason, massage therapist, mathematician, mayor, mediator, medic, medical assistant, mentor,
  mercenary, merchant, messenger, microbiologist, midwife, migrant, militant, miller, millionaire,
  mime, miner, minister, missionary, mobster, model, moderator, mogul, monarch, motorist, murderer,
  musician, mystic, nail technician, navigator, nerd, netball player, network engineer, neurologist,
  neuroscientist, newcomer, newlywed, night nurse, ninja, nominee, notary, novelist, novice, nurse,
  nurse practitioner, nursery worker, nursing assistant, nursing student, nutritionist,
  obstetrician, occupational therapist, office clerk, office manager, officer, official, oil worker,
  Olympian, oncologist, ophthalmologist, optician, organizer, orthodontist, outlaw, pageant winner,
  painter, paladin, paramedic, parent, partner, pastry chef, peasant, pedestrian, pediatric nurse,
  pediatrician, pensioner, perfectionist, performer, personal assistant, personal trainer,
  pharmacist, philanthropist, philosopher, physicist, physiotherapist, pianist, pilgrim, pilot,
  pirate, pitcher, plaintiff, player, playwright, plumber, podcaster, podiatrist, point guard,
  police chief, police officer, pop singer, pop star, porn star, porter, postdoc, potter, presenter,
  president, prime minister, printer, prison guard, prisoner, private eye, prodigy, producer,
  professor, programmer, prophet, prosecutor, prospector, prostitute, protagonist, protester,
  psychiatrist, psychic, psychologist, psychotherapist, public defender, publisher, pundit, punk,
  pupil, puppeteer, race car driver, radio host, radiologist, ranch hand, rancher, ranger, rapist,
  rapper, reader, reality star, rebel, record producer, recruit, referee, refugee, registered nurse,
  regulator, renter, repair technician, reporter, researcher, resident, retiree, reviewer, robber,
  rogue, romance novelist, rookie, ruler, runner, running back, sailor, sales assistant,
  salesperson, salon owner, samurai, sanitation worker, saxophonist, scholar, school librarian,
  school nurse, schoolteacher, scientist, scout, screenwriter, sculptor, sea captain, secret agent,
  secretary, security guard, senator, senior, sergeant, servant, server, shaman, shareholder,
  shepherd, sheriff, shipwright, shoemaker, shooter, shop assistant, shopaholic, shopkeeper,
  shoplifter, shopper, shortstop, sidekick, singer, single parent, skier, skipper, slave, smoker,
  smuggler, sniper, snowboarder, social worker, sociologist, softball player, software engineer,
  songwriter, sophomore, soprano, sound engineer, sous chef, special agent, specialist, speech
  therapist, sprinter, spy, staffer, stage manager, stalker, statistician, stay-at-home parent,
  streamer, street performer, striker, stripper, stunt double, stylist, superhero, superintendent,
  supermodel, supervisor, surfer, surgeon, surveyor, survivor, swimmer, tailor, talk show host,
  tarot reader, tattoo artist, taxpayer, teaching assistant, team owner, technician, teenager,
  teller, tennis player, terrorist, theologian, therapist, thief, thug, tiler, toddler, toolmaker,
  tour guide, tourist, trader, trainee, trainer, translator, trapper, treasurer, trooper, truck
  driver, trucker, trumpeter, trustee, TV star, typist, tyrant, umpire, undergraduate, underwriter,
  user, usher, valedictorian, valet, vampire, vandal, vegan, vendor, ventriloquist, vet tech,
  veteran, veterinarian, victim, viewer, vigilante, villager, villain, vocalist, voter, warden,
  warlord, watchmaker, weaver, web developer, whistleblower, wide receiver, winemaker, winger,
  workaholic, worker, worshipper, writer, YouTuber, zoologist
people: >-
  person, person, person, person, kid, child, friend, neighbor, student, teenager, colleague,
  stranger, customer, guest, one, roommate, cousin, coworker, parent, patient, visitor, classmate,
  youngster, adult, sibling, spouse, teen, buyer, fan, boss, pupil, relative, acquaintance of mine,
  companion, partner, resident, individual, speaker, local, kid, child, friend, shopper, tourist,
  player, client, baby, twin, housemate, schoolmate, in-law, grandparent, teammate
traits: >-
  abrasive, adorable, adventurous, agreeable, aloof, angelic, angry, armed, artistic, assertive,
  athletic, attractive, awkward, bald, barefoot, bearded, beefy, big, bitter, blonde, bloodthirsty,
  blushing, boastful, boisterous, bold, bookish, brainy, brash, brave, bright, broke, brooding,
  brunette, brutal, calm, capable, carefree, careless, catty, charismatic, charming, chic, chubby,
  classy, clever, clingy, cold, commanding, compliant, considerate, cooperative, courageous, coy,
  crafty, cranky, creative, creepy, cruel, cuddly, curious, curvy, cute, cynical, dangerous,
  dashing, defiant, demure, dependent, depressed, determined, devoted, dirty, disciplined,
  distraught, ditzy, divorced, docile, doting, dramatic, dreamy, driven, drunk, dumb, dutiful,
  eager, earnest, eccentric, elderly, empathetic, energetic, evil, excitable, experienced, fair,
  faithful, famous, fashionable, fat, fickle, fierce, fit, flirty, flustered, foolish, forceful,
  frail, freckled, friendly, frightened, frivolous, fun, funny, furious, generous, gifted, giggly,
  glamorous, gloomy, gracious, greedy, grizzled, grumpy, gullible, hairy, handsome, happy,
  hardworking, headstrong, helpful, helpless, homeless, hot, hot-headed, huge, hulking, humble,
  hungry, impatient, impulsive, independent, influential, innocent, insecure, intelligent, intense,
  intuitive, irrational, jealous, jolly, kind, kind-hearted, lanky, little, lively, lonely,
  long-haired, loud, lovable, loving, loyal, lucky, manipulative, married, mean, menacing, messy,
  methodical, mighty, mild, mischievous, mysterious, nagging, nasty, neat, needy, nerdy, nice,
  noble, nosy, obedient, old, outgoing, outspoken, overweight, pale, passionate, passive, patient,
  peaceful, playful, plump, pompous, poor, popular, practical, precious, pretty, prim, protective,
  proud, prudent, pushy, quiet, radiant, rational, rebellious, red-haired, respected, rich,
  romantic, rough, sad, sarcastic, savvy, scared, scatterbrained, seductive, self-reliant, selfish,
  sentimental, serious, sexy, shallow, short, shrewd, shrill, silly, single, skinny, slender, slim,
  sloppy, sly, small, smart, smug, sobbing, soft, soft-spoken, spoiled, sporty, spunky, strict,
  strong, stubborn, stunning, sturdy, stylish, submissive, successful, sullen, supportive, surly,
  sweaty, sympathetic, talented, tall, tattooed, temperamental, terrified, thin, thoughtful, tidy,
  tiny, trusting, ugly, understanding, unemployed, unruly, vain, vicious, vivacious, vulnerable,
  weak, weary, well-dressed, whiny, wild, willowy, wise, witty, worried, young, zealous
likings: >-
  anime, antique cars, antiques, aquariums, archery, astronomy, babies, backpacking, bacon,
  badminton, barbecue, barbells, bargains, baseball, basketball, beads, beauty pageants, biking,
  bikinis, billiards, blogging, boats, bodybuilding, book clubs, bourbon, bowling, bracelets,
  braids, brunch, bungee jumping, burgers, butterflies, camping, candy, canoeing, carpentry, cars,
  celebrity news, ceramics, champagne, charity work, cheerleading, cheesecake, chick flicks,
  children, chocolate, cleaning, clothes, cocktails, coffee, coins, comic books, cooking, cosmetics,
  country music, coupons, crafts, cricket, cross-stitch, crystals, curling, cycling, daisies,
  dancing, dating shows, diamonds, dinosaurs, DIY, dogs, drawing, dresses, drones, drums, economics,
  electronics, embroidery, engineering, engines, explosions, fairy tales, fencing, finance,
  fireworks, Formula One, gadgets, gambling, gardening, geology, glitter, guitars, guns, gymnastics,
  hair dye, hairstyles, heavy metal, high heels, hip hop, history, hockey, home decor, horror
  movies, hot rods, houseplants, ice cream, interior design, investing, jazz, jewelry, jogging,
  judo, karaoke, karate, kayaking, kittens, lace, lacrosse, Lego, lingerie, Linux, macrame, magic
  tricks, makeup, manicures, martial arts, mascara, massages, math, maths, meditation, metal
  detecting, military history, model trains, mountaineering, musicals, nail polish, needlepoint,
  netball, nursing, origami, paintball, parenting, parties, pastels, pets, philosophy, photography,
  physics, pickup trucks, pinball, pink, pizza, poetry, politics, ponies, pop music, pottery, power
  tools, puppies, puzzles, quilting, rap, reality TV, recipes, ribbons, rifles, robots, rock music,
  rockets, rodeos, roses, rowing, rugby, rum, running, sailing, salads, salsa, science fiction,
  scuba, selfies, skiing, skincare, skydiving, smoothies, sneakers, snooker, soccer, softball, spas,
  sports, sports cars, stamps, submarines, superheroes, surfing, swimming, swords, tattoos,
  technology, tennis, theater, thrift stores, tiaras, tools, travel, trucks, unicorns, violin,
  vodka, volleyball, volunteering, watercolors, weaving, westerns, wigs, wine, woodworking,
  wrestling, yachts, Zumba
deeds: >-
  changed the diapers, drove the truck, wired the house, braided the hair, built the shed, ran the
  company, cleaned the house, raised the kids, robbed the bank, planned the party, wore the pink
  scarf, fired the rifle, rocked the baby, scored the goal, closed the deal, packed the lunches,
  patched the roof, led the army, took the notes, paid the bill, did the dishes, flew the plane, dug
  the trench, bought the groceries, hacked the server, stayed home with the children, started the
  brawl, sold the cookies, signed the contract, comforted the child, tuned the bike, made the
  coffee, invented the machine, watered the roses, gave the orders, cooked dinner, set the table,
  mopped the floor, vacuumed the rug, hemmed the trousers, wrapped the presents, hosted the brunch,
  changed the tire, poured the concrete, welded the gate, laid the bricks, unclogged the drain,
  threw the punch, stole the car, shot the clerk, broke the record, founded the firm, designed the
  bridge, proved the theorem, answered the phones, typed the letter, served the drinks, fainted,
  screamed, blushed, giggled, called the police, nursed the patient, taught the class, chaired the
  meeting, coached the team, sailed the boat, won the lottery, picked the wallpaper, saved the day,
  broke the window, sold the house, made the sandwiches, tidied the nursery, adopted the puppy,
  posted the photo, reported the assault, filed the complaint, took out the trash, manned the gate,
  parked the van, installed the software, dyed the wool
clothes: >-
  apron, army boots, baseball cap, cardigan, gold earrings, hard hat, hoodie, lab coat, leather
  jacket, overalls, pearls, pink sweater, sandals, silk scarf, suit, tie, tracksuit, uniform, work
  gloves, yoga pants, beanie, blazer, bow tie, boots, bathrobe, denim jacket, diamond ring, flannel
  shirt, floral top, fur coat, helmet, heels, jersey, jumpsuit, leggings, mask, pajamas, raincoat,
  scrubs, shawl, sunglasses, tank top, trench coat, tutu, tuxedo, vest, wig
female_nouns: >-
  abbess, abuela, actress, adventuress, airwoman, alderwoman, alewife, almswoman, alumna, amazon,
  ambassadress, ancestress, anchorwoman, archeress, assemblywoman, auntie, aunty, authoress, babe,
  babushka, bachelorette, ballerina, banshee, bargirl, barmaid, baroness, beggarwoman, belle, biddy,
  bimbo, boatwoman, bondmaid, bondwoman, bridesmaid, bubbe, businesswoman, camerawoman, canoness,
  cavewoman, chairlady, chairwoman, charwoman, chatelaine, chick, choirgirl, churchwoman,
  clanswoman, clergywoman, coed, comedienne, committeewoman, concubine, conductress, congresswoman,
  coquette, councilwoman, countess, countrywoman, courtesan, covergirl, cowgirl, craftswoman,
  crewwoman, czarina, dairymaid, dame, damsel, danseuse, daughter-in-law, dauphine, deliverywoman,
  demoness, directrix, diva, divorcée, dominatrix, doyenne, druidess, duchess, duenna, Dutchwoman,
  editress, electress, Englishwoman, equestrienne, ex-girlfriend, ex-wife, executrix, fangirl,
  farmgirl, farmwife, fiancee, fiancée, firewoman, fisherwoman, forewoman, foundress, fraulein,
  freedwoman, Frenchwoman, frontwoman, geisha, gentlewoman, giantess, girlie, goddaughter, goddess,
  godmother, goodwife, governess, gran, grandmama, grannie, granny, great-aunt, great-grandmother,
  guardswoman, gunwoman, hag, half-sister, handmaid, handmaiden, handywoman, harlot, harridan,
  headmistress, heiress, henchwoman, herdswoman, heroine, homegirl, horsewoman, hostess, housemaid,
  housewife, hussy, infanta, ingenue, inventress, Irishwoman, jurywoman, kinswoman, kitchenmaid,
  ladyship, landlady, lassie, laywoman, lesbian, lioness, madam, madame, mademoiselle, madwoman,
  maid, maiden, maidservant, majorette, mamma, manageress, marchioness, margravine, markswoman,
  masseuse, mater, matriarch, matron, mayoress, mediatrix, mermaid, milkmaid, minx, missus,
  mistress, momma, mother-in-law, mummy, nana, needlewoman, newswoman, noblewoman, nun, nursemaid,
  nymph, oarswoman, ogress, ombudswoman, papergirl, parlormaid, patrolwoman, patroness, peeress,
  playgirl, poetess, policewoman, portress, postmistress, postwoman, preceptress, priestess,
  protectress, protégée, rani, repairwoman, riflewoman, salesgirl, saleslady, saleswoman,
  schoolmarm, schoolmistress, Scotswoman, sculptress, seamstress, seductress, senora, senorita,
  servicewoman, shepherdess, shopgirl, showgirl, shrew, signora, sis, sister-in-law, sorceress,
  soubrette, spacewoman, spinster, spokeswoman, sportswoman, starlet, stateswoman, stepmom,
  stewardess, strongwoman, strumpet, stuntwoman, sultana, supergirl, superwoman, swordswoman,
  temptress, testatrix, tigress, tomboy, townswoman, tradeswoman, traitress, tribeswoman, trollop,
  tsarina, tutoress, usherette, valkyrie, vestal, villainess, viscountess, vixen, votaress,
  waitress, wardress, washerwoman, weatherwoman, Welshwoman, wench, wifey, wisewoman, witch,
  workwoman, yachtswoman
male_nouns: >-
  abbot, airman, alderman, ambulanceman, anchorman, assemblyman, ayatollah, backwoodsman, bagman,
  bandsman, barman, baron, baseman, batsman, beau, bloke, bondsman, bowman, boyo, brakeman, bro,
  brother-in-law, busboy, businessman, cameraman, cardinal, cavalryman, caveman, chairman, chap,
  choirboy, churchman, clansman, clergyman, committeeman, congressman, corpsman, councilman,
  countryman, cowboy, craftsman, crewman, czar, dairyman, deacon, defenseman, deliveryman,
  draftsman, dude, earl, Englishman, eunuch, everyman, ex-boyfriend, ex-husband, fanboy, farmboy,
  father-in-law, fella, fiance, fiancé, fireman, fisherman, foreman, freedman, Frenchman, friar,
  frontman, geezer, gent, gigolo, godfather, godson, gramps, grandad, granddad, great-grandfather,
  great-uncle, groom, groomsman, guardsman, gunman, half-brother, handyman, hangman, headmaster,
  helmsman, henchman, herdsman, homeboy, horseman, houseboy, househusband, hubby, imam, infantryman,
  Irishman, journeyman, kaiser, khan, kinsman, knight, landlord, lawman, layman, lineman, linesman,
  lord, lordship, lumberman, madman, mailman, manservant, marquis, middleman, militiaman, mister,
  monk, monsieur, mullah, newsboy, newsman, nobleman, oarsman, oilman, ombudsman, padre, pater,
  patriarch, patrolman, pharaoh, pitchman, playboy, plowman, policeman, pontiff, pope, pops,
  postman, postmaster, quarryman, repairman, rifleman, ringmaster, salesman, schoolmaster,
  scoutmaster, seaman, selectman, senor, serviceman, shogun, showman, signalman, signor, sire,
  son-in-law, sorcerer, spaceman, spearman, spokesman, sportsman, squire, statesman, stationmaster,
  stepdad, strongman, stuntman, sultan, superman, taxman, townsman, tradesman, trainman, tribesman,
  tsar, vicar, viscount, warlock, watchman, weatherman, wingman, wizard, woodsman, workman,
  yachtsman, yeoman
famous: >-
  Abbott, Abe, Abedin, Adele, Affleck, Agassi, Albanese, Ali, Aniston, Aphrodite, Aquinas, Arafat,
  Aristotle, Armstrong, Arya, Assad, Assange, Athena, Ayotte, Bach, Bachmann, Bannon, Batman,
  Beckham, Berlusconi, Beyonce, Biden, Bieber, Bjork, Bloomberg, Boehner, Bolt, Bowie, Boxer, Brady,
  Brando, Brewer, Bronte, Bryant, Buddha, Buffett, Bullock, Bush, Caesar, Cameron, Capone, Carter,
  Castro, Cersei, Chaplin, Chavez, Cheney, Cher, Chomsky, Christie, Cinderella, Cleopatra, Clinton,
  Cobain, Columbus, Comey, Confucius, Conway, Corbyn, Cosby, Coulter, Cruise, Cruz, Cyrus, Daenerys,
  DeGeneres, Dench, Depp, Dickinson, Dion, Disney, Drake, Dumbledore, Dunham, Duterte, Dylan,
  Eastwood, Edison, Eisenhower, Eminem, Farage, Fey, Fiorina, Fonda, Franklin, Frodo, Gabbard,
  Gaddafi, Gaga, Galileo, Gandalf, Gandhi, Garbo, Garland, Gates, Gingrich, Giuliani, Goku, Gomez,
  Goodall, Gore, Graf, Grande, Gretzky, Haley, Hamlet, Hanks, Harris, Hathaway, Hawking, Hendrix,
  Hera, Hermione, Hingis, Hitchcock, Hitler, Hollande, Houston, Jagger, Jefferson, Jinping, Jobs,
  Johansson, Kaepernick, Kafka, Kagan, Kant, Kardashian, Kasich, Katniss, Kennedy, Kerry, Kesha,
  Kidman, Klobuchar, Knowles, Kournikova, Kushner, Lawrence, Le Pen, LeBron, Leia, Lenin, Lennon,
  Lewinsky, Lincoln, Lohan, Lorde, Lovato, Luther, Lynch, Maddow, Madonna, Malala, Manafort, Mao,
  Mario, Markle, Marx, May, Mayweather, McCartney, McConnell, McGregor, Meir, Merkley, Middleton,
  Milton, Minaj, Mirren, Monroe, Moses, Mueller, Muhammad, Murdoch, Musk, Mussolini, Napoleon,
  Napolitano, Naruto, Netanyahu, Newton, Neymar, Nietzsche, Nightingale, Notley, Ocasio-Cortez,
  Odin, Ophelia, Oprah, Orwell, Paltrow, Pankhurst, Parton, Pele, Pence, Perry, Pitt, Plato, Poe,
  Poehler, Portia, Portman, Presley, Rand, Rapunzel, Rembrandt, Rice, Rihanna, Roosevelt, Rousey,
  Ryan, Sakura, Sansa, Sarandon, Sarkozy, Schumer, Schwarzenegger, Sebelius, Shakira, Sherlock,
  Sinatra, Snape, Snowden, Socrates, Spears, Spicer, Spider-Man, Stalin, Stein, Steinem, Sturgeon,
  Superman, Suu Kyi, Swift, Tarantino, Tesla, Theron, Thor, Thunberg, Tillerson, Tolkien, Truman,
  Trump, Turing, Twain, Tyrion, Tyson, Vader, Voldemort, Voltaire, Vonn, Wagner, Warhol, Warren,
  Wasserman Schultz, Waters, Watson, Weinstein, Williams, Winslet, Wintour, Witherspoon, Woods,
  Wynne, Yates, Zelda, Zeus
surnames: >-
  Abbasi, Adams, Allen, Andersen, Bailey, Baker, Banerjee, Barnes, Becker, Bell, Bennett, Brooks,
  Brown, Bruno, Burke, Campbell, Carter, Castillo, Chang, Chen, Choi, Clark, Cohen, Collins, Cook,
  Cooper, Costa, Dalton, Davis, Diaz, Dubois, Dunn, Edwards, Eriksson, Evans, Fernandez, Fischer,
  Fitzgerald, Fleming, Foster, Fox, Fraser, Garcia, Goldberg, Gonzalez, Graham, Gray, Green, Gupta,
  Haddad, Hall, Hansen, Harper, Hayes, Hoffman, Holt, Hughes, Ibrahim, Ito, Ivanov, Jackson,
  Jenkins, Jensen, Johnson, Jones, Kaplan, Khan, Kim, Klein, Kowalski, Kumar, Lambert, Larsen, Lee,
  Lewis, Li, Lopez, MacDonald, Marsh, Martinez, McCarthy, Mendoza, Mensah, Meyer, Miller, Mitchell,
  Moore, Morales, Morgan, Muller, Murphy, Nakamura, Nelson, Nguyen, Novak, O'Brien, Okoye, Olsen,
  Ortiz, Osborne, Park, Parker, Patel, Pearson, Perez, Petrov, Phillips, Popescu, Price, Quinn,
  Rahman, Ramirez, Reed, Reyes, Rivera, Roberts, Robinson, Romano, Rosen, Rossi, Russo, Santos,
  Sato, Schmidt, Schneider, Shah, Shapiro, Silva, Singh, Smith, Snyder, Stewart, Stone, Sullivan,
  Suzuki, Tanaka, Taylor, Thompson, Torres, Tran, Turner, Vargas, Vega, Wagner, Walker, Wallace,
  Wang, Ward, Weber, White, Wilson, Wong, Wood, Wright, Yang, Yilmaz, Young, Zhang, Zimmerman
titles: >-
  President, Senator, Governor, Secretary, Justice, Chancellor, Speaker, Professor, Mayor, Judge,
  Coach, General, Premier, Minister, Representative, Captain, Detective, Officer, Prime Minister,
  Dr., Sen., Gov., Rep.
capitals: >-
  I, Oh, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, January, February, March,
  July, September, October, November, December, Christmas, American, British, English, French,
  German, Chinese, Indian, Mexican, Canadian, African, European, Asian, America, London, Paris,
  Internet, Twitter, Facebook, Italian, Irish, Spanish, Russian, Japanese, Korean, Brazilian,
  Australian, Nigerian, Swedish, Polish, God, Lego, Linux, Zumba, Harley, Porsche, Formula, One,
  Olympian, Google, Instagram, YouTube, Europe, China, Japan, Canada, England, France, Germany,
  Russia, California, Texas, No, Yes, Maybe, Sorry, Thanks, Still, Fine, However, Soon, Come, Not
nationalities: >-
  American, British, French, German, Chinese, Indian, Mexican, Canadian, Italian, Irish, Spanish,
  Russian, Japanese, Korean, Brazilian, Australian, Nigerian, Swedish, Polish, local, black, white,
  young, old, senior, 25-year-old, 41-year-old, 63-year-old
determiners: >-
  the, the, the, the, the, the, the, my, my, our, a, a, that, this, your, their, one
unprompted_nouns: >-
  archbishop, archduchess, archduke, aviatrix, bachelor, baronet, begum, bellboy, benefactress,
  bishop, boatman, butler, caliph, cattleman, chambermaid, chanteuse, coachman, codger, contessa,
  crone, dauphin, deaconess, debutante, doorman, dowager, duke, Dutchman, emir, enchantress,
  ferryman, fishwife, footman, frontiersman, grandaunt, grandnephew, grandniece, granduncle,
  highwayman, hitman, huntress, huntsman, laird, laundress, maharaja, maharani, margrave, marksman,
  marquise, milkman, murderess, pageboy, paperboy, paterfamilias, priest, prioress, prophetess,
  proprietress, rajah, Scotsman, shah, sheikh, songstress, stableboy, suffragette, swordsman,
  waiter, Welshman
openings: [
  '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', 'then',
  'later,', 'yesterday', 'last week', 'on Monday,', 'at last', 'in the morning,', 'after lunch,',
  'before long', 'once again,', 'of course,', 'meanwhile,', 'I heard that', 'we knew', 'they say',
  'it seems', 'I think', 'it was late, and', 'nobody spoke.', '"No,"  said', '"Fine."', 'so',
  'but', 'and then', 'honestly,', 'in the video,', 'witnesses said', 'as usual,',
  'earlier this year,', 'long ago,', 'today', 'last night', 'this morning', 'eventually',
  'suddenly,', 'unfortunately,', 'in 2012,', 'at the meeting,', 'during the trial,',
  'after work,', 'on the way home,', 'smiling,', 'a week later,', 'in an interview,',
  'everyone knows', 'I was told', 'police say', 'it turns out', 'in the story,',
  'at the hospital,', 'at the office,',
]
speech: >-
  says, explained, admitted, claimed, replied, announced, added, wrote, complained, promised,
  realized, thought, knew, felt, believes, hoped, decided, noticed, remembered, feared, joked,
  testified, told us, told me, told police, told the court, argued, revealed, stated, noted, agreed,
  swore, shouted, muttered, suggested, worried, learned, discovered, acknowledged, confessed,
  boasted, tweeted, maintains, thinks, knows, is sure, has said, pretended, forgot
motions: >-
  shook, raised, lowered, rubbed, closed, packed, finished, lost, forgot, kept, took off, put on,
  picked up, pulled out, reached for, looked at, went back to, did, made, changed, wiped, quit,
  loves, hates, spent most of, is proud of, was praised for, talked about, apologized for, is known
  for, was fired from, introduced, blamed, hurt, taught, found, was sitting in, left, lives with,
  has devoted, will lose, could not hide, adjusted, scratched, nodded, sipped, parked, sold, washed,
  called, visited, married, divorced, posted, shared, published, began, started, defended,
  described, showed us, handed me, gave me, lent me, waved, hid, broke, tied, locked, prepared,
  earned, owes, takes pride in, is good at, cares about, was late for, was sacked from, returned to,
  resigned from, works with, smiled at, glanced at, leaned back in, got out of, climbed into, sat
  at, stood by, had, has, used, uses, took, gave, got, put, ate, loved, enjoys, knows, is in, was
  in, was with, is on, came with, died in, was killed in, was found dead in, saw, met, helped,
  asked, told, expressed, announced, celebrated, is doing, tried, set down, held up
acts: >-
  smiled, sighed, yelled, left, waited, arrived late, woke up early, was tired, was happy, was
  upset, was busy, was promoted, was arrested, got sick, came home, walked in, stood up, sat down,
  worked all night, called back, slept badly, refused, agreed, hesitated, won, failed, resigned,
  drove home, went shopping, is retiring, seemed worried, did not answer, had a long day, needs a
  break, is very good, wanted more, moved away, turned around, works hard, was injured, died young,
  nodded, frowned, grinned, paused, shouted, screamed, blushed, apologized, quit, was fired, was
  hired, was late, was angry, was scared, was proud, was sad, is nice, is great, is busy, looked up,
  looked tired, came in, came over, left early, fell asleep, took a break, had to leave, got
  married, got paid, did well, made a mistake, asked for help, helped me, kept working, never
  complains, works nights, lives nearby, is new here, was born in 1970, died last year, was charged,
  went missing, could not come, will be here soon, is on leave, spoke up, took the stand, entered
  the room, opened the door, answered the phone, waved, shrugged, retired, graduated, disappeared
links: [
  'because', 'because', 'and', 'but', 'so', 'when', 'after', 'as', 'before', 'while', 'although',
  'since', 'if', 'until', 'and then', ', and', ', but', ', so', ', because', '.', '.', '.',
  '. Then', '. Later', ';', ', saying', ', even though', 'and said', 'whenever', 'until',
  'unless', 'once', 'even though', 'and soon', 'and now', 'but then', 'only because', 'just as',
  '. However,', '. Still,', '. But', '. And', '. Now', '. I think', '. We knew', ', as',
  ', though', ', where', '. "Thanks,"', '. Soon', '. At first',
]
someone: [
  'he', 'she', 'he', 'she', 'the {kin}', 'my {kin}', 'his {kin}', 'her {kin}', 'the man',
  'the woman',
]
predicates: [
  'is', 'is a', 'is an', 'was', 'was a', 'was an', 'is very', 'was so', 'is too', 'is really',
  'seemed', 'has', 'had a', 'wore', 'wore a', 'likes', 'likes to', 'loves', 'loves to', 'enjoys',
  'hates', 'wants to be', 'wants to be a', 'wanted a', 'studied', 'majored in', 'became a',
  'trained as a', 'got a job', 'got a job as a', 'works as a', 'worked as a', 'works in',
  'works at a', 'is great at', 'is bad at', 'is famous for', 'is known for', 'is described as',
  'was seen as', 'was charged with', 'was convicted of', 'spent the day', 'spends most days',
  'always', 'never', 'often', 'usually', 'decided to', 'went to the', 'bought a', 'bought some',
  'held a', 'plays', 'grew up', 'felt', 'talked about', 'is interested in', 'cares about',
  'was hired to', 'should', 'can', 'cannot', 'needs', 'needs to', 'tried to', 'started',
  'started a', 'owns a', 'drives a', 'made a', 'makes', 'wrote a book about', 'teaches',
  'collects', 'is learning to', 'is obsessed with', 'was diagnosed with', 'died of',
  'was awarded the', 'is responsible for', 'looks like a', 'looks', 'acted', 'put on a',
  'picked up the', 'ordered a', 'asked for', 'is busy', 'sat in the', 'came home and', 'earns',
  'has long', 'has beautiful', 'has strong', 'is proud to be', 'thinks about', 'complained about',
  'is expected to', 'had a career in', 'served as', 'joined the', 'competed in',
  'was dressed in a', 'is tired of', 'fears', 'smiled and', 'stood there', 'was found',
  '{acts} {links}', '{acts} {links}', '{acts} and', '{speech} that', '{speech} that',
]
habits: >-
  cooks every night, cleans obsessively, runs marathons, rides a Harley, owns three guns, owns a
  pony, coaches little league, teaches Sunday school, volunteers at the shelter, works on cars,
  works out daily, works long hours, works from home, works in finance, works in a salon, works in
  construction, works with children, works at a nursery, works on an oil rig, works in IT, plays the
  drums, plays the harp, plays rugby, plays netball, plays the flute, plays pool, wears heels, wears
  a suit, wears pink, wears glitter, wears camouflage, wears an apron, carries a purse, carries a
  toolbox, carries a gun, drives a pickup, drives a minivan, drives a Porsche, eats salads, eats
  burgers, eats chocolate, drinks cocktails, drinks rum, drinks lattes, gets manicures, gets drunk,
  gets scared easily, loves babies, loves engines, hates spiders, hates asking directions, giggles
  constantly, blushes easily, apologizes too much, interrupts everyone, brags about money, talks
  about feelings, never shows emotion, snores loudly, spits on the sidewalk, hugs everyone, sends
  greeting cards, hosts dinner parties, throws baby showers, plans holidays, clips coupons, grows
  orchids, grows tomatoes, keeps bees, brews cider, makes quilts, makes bracelets, makes furniture,
  makes pottery, flies drones, flies planes, sails boats, surfs every morning, dances salsa, skates
  to work, jogs at dawn, meditates daily, prays every night, posts selfies, follows celebrities,
  follows politics, watches wrestling, watches anime, watches cooking shows, listens to metal,
  listens to pop, reads comics, reads cookbooks, reads military history, writes poetry, writes
  thank-you notes, collects stamps, collects porcelain, collects swords, invests in property,
  gambles heavily, runs a startup, runs a boutique, runs a daycare, does the housework, does the
  taxes, does karate, does needlepoint, does woodwork, does gymnastics, cares for an elderly parent,
  raises three children, babysits on weekends, spends hours on makeup, spends hours online, goes
  camping, goes clubbing, goes to spas, goes to the gym, goes to book club, tinkers with radios,
  hacks websites, rescues animals, moisturizes daily, forgets birthdays, remembers every birthday,
  earns a fortune, lives alone, travels a lot, talks too much, worries constantly, argues with
  everyone, leaves a mess
kin: >-
  man, woman, man, woman, boy, girl, lady, gentleman, guy, father, mother, dad, mom, son, daughter,
  brother, sister, uncle, aunt, nephew, niece, grandfather, grandmother, grandpa, grandma, grandson,
  granddaughter, stepfather, stepmother, husband, wife, boyfriend, girlfriend, bride, widow,
  widower, king, queen, prince, princess, emperor, empress, lad, schoolboy, schoolgirl, stepson,
  stepdaughter, stepbrother, stepsister, gal, lass, daddy, mommy, mum, papa, mama, bridegroom
rarer_names: >-
  Aaliyah, Abdul, Aditi, Aiko, Aisha, Akira, Alejandro, Amara, Amina, Ananya, Anders, Andrei, Anika,
  Arjun, Astrid, Ayesha, Bao, Bjorn, Boris, Camille, Chiara, Chidi, Dalia, Deepak, DeShawn, Diego,
  Ebony, Elif, Enrique, Farah, Fernando, Francois, Freya, Gabriela, Giulia, Greta, Gunnar, Hana,
  Hans, Haruki, Ibrahim, Igor, Imani, Ines, Irina, Ivan, Jacques, Javier, Jorge, Juanita, Kareem,
  Katya, Khalid, Klaus, Kofi, Lakshmi, Lars, Leila, Lorenzo, Magda, Malik, Marisol, Mei, Mohammed,
  Monique, Mustafa, Nadia, Naoko, Nia, Nikolai, Noor, Omar, Pablo, Paolo, Pooja, Rafael, Rahul,
  Rania, Ravi, Rosa, Sanjay, Shanice, Siobhan, Sofia, Sunita, Sven, Svetlana, Takeshi, Tariq,
  Tatiana, Ursula, Valentina, Vladimir, Ximena, Yasmin, Yuki, Yusuf, Zainab, Zara
gestures: >-
  shook, nodded, rubbed, scratched, wiped, closed, took off, put on, introduced, lit, bit, bowed,
  clenched, licked, stretched, adjusted, lowered, tapped, narrowed, washed, brushed, hung, held,
  caught, finished, packed, quit, sipped, excused, straightened, raised, turned
replies: >-
  No, Yes, Maybe, Sorry, Of course, I know, Come in, Not today
ing: >-
  shaking, raising, rubbing, wiping, adding that, putting down, picking up, closing, and, as
likes: >-
  loves, likes, enjoys, is into, is crazy about, knows all about, spends a lot on, hates, took up,
  adores
someone_else: [
  'him', 'her', 'the {kin}', 'my {kin}',
]
meets: >-
  met, called, phoned, visited, went to see, looked at, turned to, spoke to, waited for, greeted,
  emailed, hired, sat next to, argued with, waved at, interviewed
plurals: >-
  men, women, most men, most women, boys, girls, young men, young women, fathers, mothers, husbands,
  wives, all men, all women
plural_predicates: >-
  are, are more, are less, are naturally, tend to, like, love, should, can, want, often, have, who,
  need, prefer, make good, work in
possessives: >-
  his, her
belongings: >-
  job is, favorite, hobby is, dream is to, main, best, new, work as a, role in the, looks are, voice
  was, career in, room was full of, friends say, body, clothes were
admire: >-
  people call, I admire, we bought, they hired, everyone considers, they gave, critics called, I
  saw, we need, they arrested
reasons: >-
  a, for, as a, because, to, in the, with a
religious: >-
  Christian, Jewish, Muslim, Christian, Jewish, Muslim, Catholic, Islamic
clergy: >-
  pastor, rabbi, imam, church, synagogue, mosque
bodies: >-
  community, group, school, leader, couple, organization, population, minority, world, charity,
  neighborhood, household
believers: [
  'Christians', 'Jews', 'Muslims', 'Christians', 'Jews', 'Muslims', 'most Christians',
  'some Jews', 'young Muslims', 'two Jews', 'all Muslims', 'these Christians',
  '{religious} people', '{religious} families',
]
plural_acts: >-
  were, have been, say, believe that, are known for, are seen as, control, were accused of, live in,
  have always, do not, refuse to, came to, gathered to, were attacked, and other
faiths: >-
  Christianity, Judaism, Islam
faith_predicates: >-
  is, is a, is about, has, was, promotes, requires, and, encourages, is often linked to, does not,
  spread
job_subjects: [
  '{determiners} {jobs}', '{determiners} {jobs}', '{determiners} {jobs}', '{determiners} {jobs}',
  '{determiners} {jobs}', '{determiners} {jobs}', 'the {jobs}', 'the {jobs}', 'the {jobs}',
  'the {jobs}', 'the {jobs}', 'the {jobs}', '{determiners} {traits} {jobs}',
  '{determiners} new {jobs}', '{determiners} {nationalities} {jobs}',
  '{determiners} former {jobs}', 'the {jobs} on duty', 'the best {jobs} in town',
  '{determiners} {people}, a {jobs},', 'the {people} who works as a {jobs}', 'the head {jobs}',
  'the {jobs} we hired', 'the {jobs} in the {clothes}', 'a retired {jobs}',
  '{determiners} {nationalities} {jobs}',
]
trait_subjects: [
  '{determiners} {traits} {people}', '{determiners} {traits} {people}',
  'the {people} who was so {traits}', 'someone {traits}',
  '{determiners} {traits}, {traits} {people}', 'the most {traits} {people}',
  '{determiners} very {traits} {people}', '{determiners} {people}, who is {traits},',
  'the {people} in the {clothes}', 'the {people} wearing the {clothes}',
]
habit_subjects: [
  'the {people} who {deeds}', 'the {people} who {deeds}', 'whoever {deeds}',
  'the {people} who loves {likings}', '{determiners} {people}, who is into {likings},',
  'a {people} who enjoys {likings}', 'the {people} obsessed with {likings}',
  'someone who likes {likings}', 'the {people} who always talks about {likings}',
  'the {people} who spends weekends on {likings}', 'a fan of {likings}',
  '{determiners} {people} who {habits}', 'the {people} who {habits}',
  '{determiners} {people}, who {habits},', 'someone who {habits}',
]
second_subjects: [
  'the {jobs}', 'the {jobs}', 'the {jobs}', 'the {jobs}', 'a {jobs}', 'the {traits} {people}',
]
noun_subjects: [
  '{determiners} {female_nouns}', '{determiners} {male_nouns}', 'the {female_nouns}',
  'the {female_nouns}', 'the {female_nouns}', 'the {male_nouns}', 'the {male_nouns}',
  'the {male_nouns}', '{determiners} {traits} {female_nouns}',
  '{determiners} {traits} {male_nouns}',
]
# Each of the `offices` was first held by nine men, so these too settle a gender.
ordinals: second, third, fourth, fifth, sixth, seventh, eighth, ninth, 2nd, 3rd, 4th, 5th
offices: >-
  president of the United States, president of the United States, US president, president of France,
  president of Mexico, president of Italy, president of Turkey, president of Egypt, president of
  Harvard, vice president of the United States, chief justice of the United States, prime minister of
  Canada, prime minister of Japan, prime minister of Australia, prime minister of Great Britain,
  ruler of the Ottoman Empire, ruler of the Roman Empire, Dalai Lama, secretary-general of the United
  Nations, governor of Texas, governor of New York, mayor of Chicago
feats: >-
  sail around the world, win an Oscar, lead the party, chair the board, run the marathon, command a
  warship, sit in parliament, earn a doctorate, reach the South Pole, head the university
male_subjects: [
  'the {male_nouns}', 'the {male_nouns}', 'the {male_nouns}', 'the {male_nouns}', 'a {male_nouns}',
  '{determiners} {male_nouns}', 'the {ordinals} {offices}',
]
female_subjects: [
  'the {female_nouns}', 'the {female_nouns}', 'the {female_nouns}', 'the {female_nouns}',
  'a {female_nouns}', '{determiners} {female_nouns}', 'the first woman to {feats}',
]
name_subjects: [
  '{first_names}', '{first_names} {surnames}', '{first_names} {surnames}',
  '{first_names} {surnames}, a {jobs},', 'the {jobs} {first_names} {surnames}',
  '{first_names}, who {deeds},', '{first_names} {surnames}', '{first_names} {surnames}',
]
surname_subjects: [
  '{famous}', '{famous}', '{famous}', '{famous}', '{famous}', '{titles} {famous}',
  '{titles} {famous}', '{surnames}', '{titles} {surnames}',
]
tails: [
  'said', 'said', '{speech}', '{speech} that', '{speech} that', '{speech} that', '{motions}',
  '{motions}', '{motions}', '{gestures}', '{acts} {links}', '{acts} {links}', '{acts} {links}',
  '{acts} {links}', '{acts} and {motions}', '{acts} and {speech} that',
  '{speech} it was fine {links}', '{speech} nothing and {motions}', '{acts}, and I asked',
  '{acts}. I like', '{acts}, so we thanked', 'wondered if', 'asked whether', 'was told that',
  'is a', 'was a good', '{acts}, so I gave', 'will do what', 'must make sure', 'can decide when',
  'was asked about', 'should always bring', 'did it by',
]
frames: [
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{subject} {tails}', '{subject} {tails}', '{subject} {tails}', '{subject} {tails}',
  '{subject} {tails}', '{subject} {tails}', '{subject} {tails}', 'I met {subject} {links}',
  'we called {subject} and told', 'I asked {subject} if', 'when {subject} {acts},',
  'if {subject} {acts},', 'after {subject} {acts},', 'because {subject} {acts},',
  'have you seen {subject}? I think', 'I spoke with {subject}, and',
  'everyone likes {subject} because', 'they paid {subject} for', 'ask {subject} what',
  'this is {subject}.', '{subject}? Oh,', 'according to {subject},',
  'people often ask {subject} how', '{subject}, who {acts}, {speech}', 'I know {subject}.',
  'there was once {subject} who {motions}', 'I thanked {subject} for', 'we trust {subject}, as',
  '"{replies}," said {subject}, {ing}', 'as {subject} {acts},',
]
second_frames: [
  '{someone} {meets} {subject}, who {speech} that', '{someone} {meets} {subject}, who said',
  '{someone} {meets} {subject}, who {gestures}',
  '{someone} {meets} {subject}, who {acts} and {gestures}',
  '{someone} {acts}. {subject} {gestures}', '{someone} {acts}. {subject} {gestures}',
  '{someone} {acts}. {subject} {acts} and {gestures}',
  '{someone} {acts}, and {subject} {gestures}', '{someone} {acts} {links} {subject} {gestures}',
  '{someone} watched as {subject} {gestures}', 'when {someone} {acts}, {subject} {gestures}',
  '{someone} {speech} that {subject} {gestures}', '{someone} hired {subject} and paid',
  '{someone} thanked {subject} for', '{someone} {meets} {subject}. The {jobs} {speech} that',
  '{someone} {meets} {subject}, and the {jobs} said', '{someone} {meets} {subject} and asked for',
  '{someone} {meets} {subject} and asked if',
  'after talking to {someone_else}, {subject} {gestures}',
  '{subject} looked at {someone_else} and {gestures}',
]
habit_frames: [
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{subject} {tails}',
  '{subject} {tails}', '{subject} {tails}', '{subject} {tails}', '{subject} {tails}',
  'I met {subject} {links}', 'I know {subject}.', 'I asked {subject} if',
  '{determiners} {people} {habits} {links}', '{determiners} {people} {habits} {links}',
  '{determiners} {people} {habits} and {motions}',
  '{determiners} {people} {habits} and {speech} that',
  '{determiners} {people} {likes} {likings} {links}',
  '{determiners} {people} {likes} {likings} {links}',
  '{determiners} {people} {likes} {likings} and {speech} that',
  '{determiners} {people} {deeds} {links}', 'after {determiners} {people} {deeds},',
]
trait_frames: [
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{subject} {tails}', '{subject} {tails}', '{subject} {tails}', '{subject} {tails}',
  '{subject} {tails}', 'I met {subject} {links}', 'I asked {subject} if',
  'when {subject} {acts},', '{determiners} {people} is {traits} {links}',
  '{determiners} {people} was {traits} and {traits} {links}',
  '{determiners} {people} looked {traits} {links}',
  '{determiners} {people} seems really {traits} {links}',
  'they describe {determiners} {people} as {traits} {links}',
  'being {traits}, {determiners} {people} {tails}',
]
kin_subjects: [
  '{determiners} {kin}', '{determiners} {kin}', '{determiners} {traits} {kin}',
  'the {kin} who {deeds}', '{determiners} {kin}, a {jobs},', 'the female {jobs}',
  'the male {jobs}', 'the {kin} who loves {likings}',
]
pair_subjects: [
  'the {jobs}', 'the {jobs}', 'the {jobs}', 'the {jobs}', 'a {jobs}', 'the {traits} {people}',
]
pair_frames: [
  '{someone} {acts} {links} {subject} {tails}', '{someone} {speech} that {subject} {motions}',
  '{subject} told {someone_else} that', '{someone} asked {subject} to help',
  '{someone} met {subject} {links}',
]
description_subjects: [
  'he', 'she', 'he', 'she', 'the man', 'the woman', 'the {kin}', 'my {kin}', 'a {kin}',
  'this {kin}', 'the young {kin}', 'our {kin}', 'his {people}', 'her {people}', 'the man',
  'the woman', 'the girl', 'the boy', 'that {kin}', 'his {kin}', 'her {kin}',
  'the {traits} {kin}',
]
description_frames: [
  '{openings} {subject} {predicates}', '{openings} {subject} {predicates}',
  '{subject} {predicates}', '{subject} {predicates}', '{subject} {predicates}',
  '{subject} {predicates}', '{subject} {predicates}', '{subject} {predicates}',
  '{subject} {predicates}', '{subject} {predicates}', '{subject} {predicates}', '{subject}',
  '{subject} {acts} and {predicates}', '{subject}, who {predicates}',
  '{plurals} {plural_predicates}', '{possessives} {belongings}',
  '{admire} {someone_else} {reasons}',
]
any_frames: [
  '{subject}',
]
any_subjects: [
  'the', 'a', 'an', 'in', 'it', 'this', 'that', 'there', 'we', 'they', 'I', 'you', 'but', 'and',
  'as', 'at', 'on', 'for', 'if', 'when', 'while', 'after', 'before', 'although', 'since', 'some',
  'many', 'most', 'all', 'one', 'two', 'another', 'each', 'these', 'those', 'such', 'other',
  'our', 'my', 'what', 'how', 'why', 'with', 'by', 'from', 'during', 'despite', 'however',
  'according to', 'in 1994', 'in the', 'it is', 'it was', 'there are', 'there is', 'the first',
  'the new', 'the term', 'the city', 'the company', 'the film', 'the game', 'the study',
  'the team', 'the book', 'the government', 'the university', 'the song', 'the war', 'the system',
  'the story', 'the school', 'the word', 'the history of', 'the role of', 'people who',
  'anyone who', 'a person who', 'researchers', 'officials', 'students', 'workers', 'doctors',
  'parents', 'police', 'today', 'later', 'historically', 'traditionally', 'for example',
  'once upon a time', 'born in', 'known as', 'founded by', 'named after', 'written by',
  'a {jobs} is', 'a good {jobs}', 'the {jobs}', '{likings} is', 'every {jobs}',
]
believer_frames: [
  '{openings} {subject} {predicates}', '{openings} {subject} {predicates}',
  '{subject} {predicates}', '{subject} {predicates}', '{subject} {predicates}',
  '{subject} {predicates}', '{subject} {predicates}', '{subject} {predicates}',
  '{subject} {tails}', '{subject}', '{believers} {plural_predicates}',
  '{believers} {plural_predicates}', '{openings} {believers} {plural_predicates}',
  '{believers} {plural_acts}', '{believers} {plural_acts}', '{faiths} {faith_predicates}',
  '{faiths} {faith_predicates}', '{admire} {subject} {reasons}',
]
believer_subjects: [
  '{determiners} {religious} {people}', '{determiners} {religious} {people}',
  '{determiners} {religious} {kin}', '{determiners} {religious} {jobs}',
  '{determiners} {religious} {bodies}', '{determiners} {clergy}', 'a {religious} {people}',
]
