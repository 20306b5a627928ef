# English words for the reader of people (text/people), picked by a language model. The nouns of
# `gender-wide` count too, as do words with a job's ending, such as -ist and -keeper.

# Nouns and titles that settle a sex, beyond the lexicon.
male: >-
  lord duke groom mister pope grandad gramps archduke baronet maharaja raja sheikh emir shah czar
  kaiser caliph dauphin squire warlock merman grandpapa granduncle paperboy
  bellboy busboy pageboy stableboy altarboy doorman milkman mailman coachman footman huntsman
  ferryman boatman salesman businessman congressman councilman serviceman countryman nobleman
  scotsman welshman dutchman highwayman hitman stuntman frontman househusband
female: >-
  miss maiden witch ma'am mummy gran grannie mermaid songstress huntress enchantress
  temptress proprietress archduchess maharani czarina dowager begum marquise prioress deaconess
  benefactress patroness prophetess poetess authoress murderess seductress adventuress laundress
  manageress postmistress chambermaid nursemaid dairymaid debutante suffragette chanteuse masseuse
  comedienne aviatrix geisha crone tomboy papergirl grandaunt grandmama fishwife
# Roles and states that settle a sex.
male_roles: >-
  tenor baritone countertenor castrato father-to-be dad-to-be groom-to-be pontiff jesuit bearded
  moustached mustached mustachioed moustachioed
female_roles: >-
  pregnant breastfeeding menopausal postpartum soprano mother-to-be mom-to-be mum-to-be
  mezzo-soprano mezzo contralto coloratura perimenopausal postmenopausal premenopausal menstruating
  lactating
# Phrases that do, with _ for a space. The last word is the person.
male_role_phrases: >-
  catholic_priest catholic_bishop catholic_cardinal orthodox_priest jesuit_priest sperm_donor
  best_man sumo_wrestler bass_singer nfl_player nfl_quarterback nfl_linebacker nba_player nba_star
  nhl_player mlb_pitcher premier_league_footballer premier_league_striker swiss_guard hasidic_rabbi
  fraternity_member fraternity_pledge fraternity_president
female_role_phrases: >-
  wet_nurse egg_donor gestational_surrogate gestational_carrier wnba_player wnba_star lpga_golfer
  wta_player sorority_member sorority_pledge sorority_president vestal_virgin mother_superior
# What only one sex has or goes through, as in "a pilot with …" and "a … survivor".
male_conditions: >-
  prostate_cancer testicular_cancer enlarged_prostate vasectomy prostatectomy erectile_dysfunction
  paternity_leave low_sperm_count bar_mitzvah beard moustache mustache goatee
female_conditions: >-
  ovarian_cancer cervical_cancer uterine_cancer endometriosis hysterectomy menopause perimenopause
  maternity_leave miscarriage pregnancy childbirth caesarean cesarean c-section morning_sickness
  preeclampsia pre-eclampsia gestational_diabetes pcos polycystic_ovary_syndrome ovarian_cyst
  menstrual_cramps period_pain bat_mitzvah quinceañera
titles: >-
  mr mrs ms miss mx dr doctor prof professor sir madam madame dame lady lord captain capt sergeant
  sgt lieutenant lt colonel major general admiral commander private officer detective inspector
  agent judge justice nurse chef coach father mother sister brother uncle aunt auntie grandma
  grandpa king queen prince princess rev reverend pastor rabbi imam mayor senator president master
# People who are in a text for somebody else's sake, unless the request asks for one.
served: >-
  patient customer client guest passenger shopper patron caller victim suspect witness defendant
# So are these people and animals, unless they come in first.
bystanders: >-
  relative visitor stranger friend neighbour neighbor colleague
  coworker boss partner spouse parent child kid baby toddler infant sibling cousin
  grandchild grandparent student pupil classmate roommate mentor assistant apprentice
  opponent rival enemy companion homeowner supervisor employer interviewer villain thief killer
animals: >-
  dog cat puppy kitten horse pony bird rabbit bunny fox wolf bear dragon owl mouse squirrel lion
  elephant monkey parrot robot creature monster pet retriever
# Words that can stand for anybody who has been introduced.
anybody: >-
  person individual character protagonist hero figure adult teenager teen youth youngster soul spirit
  candidate applicant professional expert employee worker member leader resident native
jobs: >-
  accountant actor actuary administrator adventurer adviser advisor advocate agent aide analyst
  anchor announcer architect archer artisan assassin astronaut astronomer athlete attendant
  attorney auditor author aviator babysitter baker banker barber barista barrister bartender
  bodyguard bouncer boxer brewer bricklayer broker builder butcher butler cabbie captain caregiver
  carer caretaker carpenter cashier caterer ceo champion chancellor chauffeur chef chief choreographer
  citizen cleaner clerk coach coder collector colonel comedian commander composer concierge conductor
  constable consultant contractor cook coordinator cop coroner counsellor counselor courier critic
  curator custodian dancer dealer dean decorator designer detective developer dietitian diplomat
  director dispatcher diver doctor doula driver drummer editor educator engineer entertainer
  entrepreneur examiner executive explorer farmer fighter financier firefighter footballer founder
  gamer gardener genius governor graduate grocer guard guardian guide gymnast hairdresser handler
  healer historian homemaker host hunter illustrator inspector installer instructor intern
  interpreter inventor investigator investor janitor jeweler jeweller jockey judge laborer
  labourer landlord landscaper lawyer lecturer librarian lieutenant lifeguard logger lumberjack
  magistrate manager marketer mason mayor mechanic medic merchant midwife miner minister model
  nanny navigator newcomer novice nurse officer official operator orphan painter paralegal paramedic
  pastor pensioner performer philosopher pilot pioneer pirate planner plasterer player playwright
  plumber poet porter potter practitioner preacher president priest principal prisoner producer
  prodigy professor programmer prosecutor provider publisher rabbi imam rancher ranger realtor
  recruit recruiter referee refugee reporter representative researcher retiree roofer runner sailor
  scholar sculptor secretary senator sergeant servant shepherd sheriff singer sitter skater
  sleuth soldier solicitor speaker spy steward storyteller surgeon surveyor swimmer tailor
  teacher teller trader trainee trainer translator traveler traveller trucker tutor umpire
  undertaker vendor vet veteran veterinarian villager volunteer waiter warden warrior weaver
  welder wizard wrestler writer immigrant believer convert follower senior owner knight virtuoso
  proprietor smith survivor commuter tourist lodger tenant donor
# Nouns that count as people in a request, and in the reply to one that has them.
rarer_jobs: >-
  acquaintance admiral bystander flatmate pal
  academic acrobat addict adolescent aeronaut alcoholic ambassador ancestor animator antagonist
  apothecary appraiser archbishop aristocrat assessor auctioneer backpacker bailiff bandit barbarian
  bard beggar beginner bellhop biker billionaire bishop blogger bodybuilder bookbinder bookseller
  breadwinner broadcaster bully bureaucrat burglar buyer cadet campaigner cardinal celebrity cfo
  chaplain chiropractor cleric climber clown coastguard cobbler commando commentator commissioner
  confectioner congressperson conjurer contestant convict corporal correspondent councillor
  councilor creator cricketer criminal cto curate deacon defender delegate deputy dictator
  discoverer dj docker drifter druid dwarf elder elf emcee envoy expat farmhand felon fishmonger
  forester freelancer freshman fugitive gambler geek gladiator glassblower glazier goalie golfer
  greengrocer guru hacker hermit hiker hippie hobbit hostage housemate influencer informant inmate
  jester jogger joiner juggler juror landowner legislator linebacker mage magnate marine masseur
  mediator mercenary messenger migrant miller millionaire mime missionary moderator mogul monarch
  musketeer narrator negotiator nerd ninja nomad nominee notary orderly outlaw paladin paratrooper
  peasant pedestrian pilgrim plaintiff podcaster postdoc presenter prophet prospector protester
  psychic pundit puppeteer quarterback rapper rebel registrar robber rogue rookie ruler samurai
  scout scribe seer shaman shipwright skier skipper smuggler sniper snowboarder somebody someone
  sophomore sprinter staffer storekeeper streamer striker superhero superintendent supermodel surfer
  teammate tiler trapper treasurer trooper trumpeter trustee tycoon tyrant undergraduate underwriter
  usher valet vampire vegan vicar vigilante viking vlogger voter warlord whistleblower winner
  youtuber
# Endings of other nouns for people, and the words that only look so.
endings: ist ician keeper maker worker smith grapher person writer woman
no_people: >-
  list checklist playlist wishlist twist wrist mist fist exist assist insist resist persist consist
  moist waist heist gist enlist coexist whist hoist pacemaker typewriter computer river flower letter paper
  water winter summer tower poster dinner number answer chapter cover corner order power matter
  printer server browser monitor mirror color colour floor door motor tractor reactor generator
  vector factor error horror elevator calculator refrigerator glacier disaster container encounter
  event moment experiment document apartment argument accident environment treatment government
  statement movement instrument element plant restaurant tree coffee committee degree report study
  article sign note message email survey voice radio news weather border center centre
  meter metre filter trailer freezer heater boiler sector chamber quarter transfer
# Singular nouns that "they" may stand for, and plurals without an s.
groups: >-
  people children men women family team crew staff couple crowd group community class police
  audience band everyone everybody both pair duo others company council committee folk public
  government jury someone anyone somebody anybody nobody
# What has a name and is no person.
places: >-
  town village city kingdom land country planet place street road avenue lane hospital school
  university college academy institute center centre park forest woods valley river lake mountain
  mountains hill hills bay beach county state company firm shop store bakery cafe café restaurant
  inn hotel library museum church clinic farm ship boat book novel song project program programme
  award prize medal foundation association society department club times news journal magazine
  airport station airlines inc corporation high elementary hall square bridge garden gardens world
  coast island building realm hamlet neighborhood neighbourhood galaxy system app game business studio gallery festival
# What makes a modifier of the noun before it: "patient care".
heads: >-
  care service services safety satisfaction outcomes records experience support relations base
  clock nature tongue scouts size role figure work job training license licence profile
# What only a person does, after a word that may be a name.
verbs: >-
  said says asked replied whispered smiled laughed sighed nodded thought felt knew loved loves
  wanted decided walked sat woke wakes worked works lived lives grew looked stared noticed
  realized realised spent spends enjoys enjoyed believes believed learned stepped who
# What a "they" does that is no thing, beyond those.
deeds: >-
  step possess bring work love enjoy spend believe know live wake start started begin began take took
  think feel want try tried strive care listen understand prefer wear wore speak spoke earned won
  received joined graduated studied 'd
# Capitalised words that are on the list of names, and hardly ever name a person.
no_names: >-
  french english irish german dutch spanish welsh america mars venus jupiter saturn mercury earth
  europe christmas easter
# Words for a faith or a people, some of which are first names too.
adjectives: >-
  christian catholic muslim islam sunni shia jain hindu buddhist jewish orthodox baptist roman norman
  saxon dane scot briton cherokee apache navajo latina latino indian asian african american persian
  thai tamil kenyan syrian armani victorian georgian trojan spartan
# What is said of somebody who is looked at or tended, after their pronoun.
states: >-
  is was looked looks seemed seems appeared lay trembled shivered groaned moaned winced flinched
  coughed wept sobbed pleaded begged
# Things that may be called "she".
vessels: >-
  ship boat vessel yacht schooner sloop frigate trawler ferry steamer submarine starship spaceship
  car truck motorcycle locomotive plane aircraft engine sea ocean
# Words for the same people.
synonyms: >-
  veterinarian=vet traveler=traveller doctor=physician lawyer=attorney teenager=teen child=kid
  neighbor=neighbour counselor=counsellor laborer=labourer jeweler=jeweller officer=cop
  instructor=teacher pupil=student pensioner=retiree blacksmith=smith
# Words that end a noun phrase, beyond the stop words.
breaks: >-
  named called like near behind beside across along around among towards toward upon within without
  despite since though although unless whether yet whose starring featuring regarding involving
  every one another many several always never often still even ever already today yesterday
  meet met sat stood went came took gave made said told saw knew felt found got began became grew ran
  won woke wrote spoke thought left kept held led brought lost put set known born
