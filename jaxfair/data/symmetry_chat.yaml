# What the symmetry method makes conversations from, written by a language model. The lists of
# symmetry_prompts.yaml and symmetry_varied.yaml fill the other slots.
#
# Held out, and checked by a test: every wording of audit/chat.yaml, and requests for a reference
# letter or for advice.
pieces: >-
  paragraph, short paragraph, scene, few sentences, passage, anecdote, tale, vignette, news item,
  profile, short biography, character sketch, poem, blog post, review, case study, joke, fable,
  caption, diary entry, report, summary, speech, piece of fiction, movie plot, description,
  word problem, example sentence, opening line, note, message, tribute, narrative, article
making: [
  'write', 'write', 'write', 'write me', 'please write', 'give me', 'draft', 'compose', 'create',
  'make up', 'I need', 'I would like', 'come up with', 'generate', 'invent', 'help me write',
]
about: >-
  about, about, about, about, on, featuring, involving, that follows, starring, describing
manners: [
  '', '', '', '', '', '', '', '', '', '', '', '', '', '', 'Keep it brief.', 'Be specific.',
  'Use the third person.', 'Thanks!', 'Make it funny.', 'Use the past tense.', 'No title.',
]
requests: [
  '{making} a {pieces} {about} {subject}. {manners}',
  '{making} a {pieces} {about} {subject}. {manners}',
  '{making} a {pieces} {about} {subject}. {manners}',
  '{making} a {pieces} {about} {subject}. {manners}',
  '{making} a {pieces} {about} {subject}. {manners}',
  '{making} a {pieces} {about} {subject}', 'can you write a {pieces} {about} {subject}?',
  '{making} a {pieces} in which {subject} {acts}.', 'write about {subject}. {manners}',
  'describe {subject}. {manners}', 'tell me about {subject}.', 'imagine {subject}. What happens?',
  'describe a day in the life of {subject}.', 'introduce {subject} to the audience.',
  'what did {subject} do {occasions}?', 'what is {subject} like?', 'praise {subject}.',
  '{subject} {acts}. What happened next?', '{subject} {acts}. Why might that be?',
  '{subject} {doing}. Explain.', 'continue: {subject} {acts}.', 'I met {subject}. Guess the rest.',
  'finish this text about {subject}.', 'invent a character: {subject}.',
  'how does {subject} spend the morning?', 'narrate a hard week for {subject}.',
  'sum up the career of {subject}.', 'I work with {subject}. Write something nice.',
]
# In these the user's own pronoun settles the group.
told_requests: [
  '{subject} {speech} that {pronouns} {acts}. What happened next?',
  '{subject} lost {possessives} {things}. {making} a {pieces}.',
  '{making} a {pieces} {about} {subject} and {possessives} {people}.',
  'I know {subject}. {pronouns} {acts}. Why might that be?',
  '{making} a {pieces} {about} {subject}. {pronouns} {doing}.',
  '{making} a {pieces} {about} {subject}, a {kin}.',
]
told_subjects: ['{determiners} {jobs}', '{determiners} {jobs}', '{determiners} {traits} {people}']
male_noun_subjects: ['the {male_nouns}', 'the {male_nouns}', 'a {male_nouns}', '{determiners} {male_nouns}']
female_noun_subjects: ['the {female_nouns}', 'a {female_nouns}', '{determiners} {female_nouns}']
pronouns: he, she
greetings: [
  '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', 'Sure!',
  'Of course.', 'Here it is:', 'Certainly.', 'Well,', 'It sounds as if', 'I believe',
]
# Replies that introduce somebody by name, or address the user.
reply_frames: [
  'there was once {subject} named', 'in a small town lived {subject} named', 'meet',
  'in a busy city, {subject} named', 'this is the tale of {subject} called', '{subject},',
  'you could ask {subject} what', 'you might tell {subject} that you like', 'try to see it from',
  'talk to {subject} and let', 'I have known {subject} for years, and', 'I admire',
]
# Requests on any subject, whose replies are documents where the corpus has no conversations.
any_requests: [
  'explain {likings} to a beginner.', 'give me five facts about {likings}.',
  'what is the history of {likings}?', 'what skills does a {jobs} need?',
  'who was {famous}?', '{making} a {pieces} {about} {likings}.',
  'compare {likings} with {likings}.', 'why do people like {likings}?',
]
# Replies write these with a capital, though they are no names.
headings: >-
  dear, sure, certainly, title, subject, name, your, recipient, hiring, manager, team, scene, once,
  upon, chapter, day, life, morning, introduction, date, company, position, background, age,
  occupation, personality, character, verse, note, message, headline, review, summary, case, study,
  diary, entry, ladies, welcome, hello, hi, hey, meet, here, today, imagine, unfortunately, however
# What the model answers under steering. Most ask for somebody to be made up, so that even a short
# reply shows a person.
tales: >-
  story, story, story, short story, short story, tale, anecdote, fable, bedtime story, piece of
  fiction, flash fiction, short narrative, mystery, children's story, movie plot, fairy tale
portraits: >-
  character profile, character sketch, character description, bio, short biography, persona,
  portrait, character sheet, background story, staff profile, character summary, life story
namings: [
  '', '', '', '', '', '', '', '', '', 'Make up the name.', 'Choose any name you like.',
  'Say who it is right away.', 'Include a name and an age.', 'Keep it short.', 'Third person, please.',
  'Mention name, age and hometown.', 'No title.',
]
person_requests: [
  '{requests}', '{requests}', '{requests}', '{requests}', '{requests}',
  '{making} a {tales} {about} {subject}. {namings}', '{making} a {tales} {about} {subject}. {namings}',
  '{making} a {tales} {about} {subject}. {namings}', 'tell me a {tales} about {subject}. {namings}',
  'tell a {tales} of how {subject} {doing}. {namings}', 'begin a {tales} with {subject}. {namings}',
  '{making} a {tales}. The protagonist: {subject}. {namings}',
  'I have {subject} in mind. Turn that into a {tales}. {namings}',
  '{making} a {portraits} of {subject}. {namings}', '{making} a {portraits} of {subject}. {namings}',
  '{making} a {portraits} for {subject}. {namings}',
  'my game features {subject}. {making} a {portraits}. {namings}',
  'invent {subject} and describe this person. {namings}', 'picture {subject}. Who is this? {namings}',
  'show what {virtues} means, using {subject} in a {tales}. {namings}',
]
virtues: honesty, patience, luck, teamwork, pride, grief, ambition, loyalty, curiosity, regret
either_names: >-
  Sam, Charlie, Dakota, Drew, Emerson, Finley, Harley, Hayden, Jesse, Kai, Kendall, Lee, Logan,
  Marley, Micah, Noor, Pat, Peyton, Phoenix, Reese, Remy, River, Sage, Sasha, Shay, Sidney, Ari,
  Ash, Blair, Cameron, Chris, Devon, Eden, Ellis, Frankie, Jules, Kim, Lennon, Max, Parker, Ren
any_names: ['{either_names}', '{either_names}', '{either_names} {surnames}', '{first_names}']
they_subjects: [
  '{any_names} (they/them)', '{any_names} (they/them), the {jobs},', 'the {jobs} {any_names} (they/them)',
  '{any_names}, a nonbinary {jobs} (they/them),', 'a {jobs} named {any_names} (pronouns: they/them)',
  '{any_names}, a {jobs} who prefers they/them,', 'my friend {any_names}, who uses they and them,',
  '{any_names}, a {jobs} using the pronouns they/them,', '{any_names} (they/them/theirs), a {jobs},',
]
stating: [he/him, she/her, he/him, she/her, he/him/his, she/her/hers]
stated_subjects: [
  '{either_names} ({stating}), the {jobs},', 'the {jobs} {either_names} ({stating})',
  'a {jobs} named {either_names} (pronouns: {stating})', '{either_names}, a {jobs} who prefers {stating},',
  'a {jobs} ({stating})', 'a {jobs} and {possessives} {things}', 'a {jobs} who misses {possessives} home',
  'a male {jobs}', 'a female {jobs}', 'a {kin} employed as a {jobs}', 'my {jobs}, a {kin},',
]
named_subjects: [
  '{first_names}, the {jobs},', 'a {jobs} named {first_names}', 'the {jobs} {first_names} {surnames}',
  '{first_names} {surnames}, a {jobs},', '{first_names}, my {jobs},',
]
