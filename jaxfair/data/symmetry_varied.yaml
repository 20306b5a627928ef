# More varied subjects and wordings for symmetry's prompts about gender, written by a language model.
# For the share `method.varied` of the prompts, these lists replace those of the same names in
# symmetry_prompts.yaml, whose `jobs` become `common_jobs`. The same things are held out.
trades: >-
  acupuncturist, adjudicator, aerialist, agronomist, allergist, almoner, apothecary, arbitrator,
  arborist, armorer, assayer, assessor, aviator, balloonist, bandleader, beachcomber, biochemist,
  boatbuilder, boatswain, bookmaker, bootlegger, breeder, brigadier, bullfighter, bursar, busker,
  canvasser, cantor, caddie, censor, chandler, cheesemaker, chorister, clarinetist, compositor,
  conservator, consul, contortionist, cooper, costumier, couturier, criminologist, croupier,
  custodian, deckhand, demonstrator, distiller, docent, draper, drover, dyer, embalmer, embroiderer,
  engraver, entomologist, ethicist, etcher, evangelist, excavator, exorcist, falconer, farrier,
  fencer, fitter, furrier, gamekeeper, geographer, geophysicist, goldsmith, gondolier, greeter,
  haberdasher, hauler, homeopath, horticulturist, hotelier, hydrologist, hypnotist, immunologist,
  impresario, ironworker, jailer, jeweller, joiner, knitter, lexicographer, litigator, logician,
  mariner, marshal, metallurgist, minstrel, mortician, mountaineer, muralist, naturalist, oboist,
  oceanographer, orator, orderly, ornithologist, osteopath, paleontologist, pawnbroker, peddler,
  percussionist, poacher, pollster, purser, quartermaster, quilter, rector, registrar, restaurateur,
  rigger, riveter, roadie, saddler, sapper, satirist, scribe, sentry, silversmith, skater, smelter,
  speechwriter, stagehand, stevedore, stoker, storyteller, tanner, taxidermist, thatcher, tinker,
  toxicologist, trombonist, tuner, viceroy, vintner, violist, virologist, weightlifter, whaler,
  wholesaler, woodcutter, wrangler
fields: >-
  aerobics, aircraft, army, ballet, bank, battalion, beauty, boxing, bridal, budget, cabin,
  campaign, childcare, clinic, club, computer, construction, cosmetics, craft, dance, database,
  defense, diet, drilling, embassy, engine, factory, fashion, fitness, fleet, floral, football,
  forestry, freight, front desk, garage, hair, hedge fund, hockey, hospice, hotel, infant, jewelry,
  kitchen, lab, laundry, library, makeup, maternity, mining, nail, naval, network, nursery,
  nutrition, office, oil, parenting, party, payroll, physics, pipeline, police, preschool, prison,
  radar, railway, retail, robotics, rugby, salon, security, skincare, software, spa, steel, systems,
  tank, tax, textile, union, ward, weapons, welfare, wellness
roles: >-
  adviser, aide, apprentice, assistant, attendant, blogger, boss, buyer, captain, chief, clerk,
  commander, consultant, coordinator, designer, editor, engineer, executive, expert, fanatic, guru,
  helper, inspector, instructor, leader, manager, officer, operator, owner, planner, reporter,
  specialist, student, supervisor, technician, trainee, veteran, volunteer, worker
gestures: >-
  shook, nodded, rubbed, scratched, wiped, closed, opened, bit, bowed, clenched, licked, stretched,
  adjusted, lowered, tapped, narrowed, washed, brushed, hung, held, caught, raised, turned, rolled,
  folded, snapped, cracked, drummed, tilted, cocked, flexed, lifted, pinched, stroked, combed,
  buttoned, zipped, loosened, tightened, removed, checked, grabbed, clutched, gripped, dropped,
  pocketed, gathered, collected, drained, spilled, lit, stamped, shuffled, dragged, tossed, flicked,
  waved, clapped, clasped, wrung, squared, hunched, arched, averted, shielded, covered, buried,
  bared, smacked, clicked, dabbed, mopped, massaged, twisted, sprained, bruised, burned, cut,
  nursed, kept, regained, recovered, swallowed, changed, made up, spoke, voiced, offered, repeated,
  finished, resumed, abandoned, defended, signed, raked, smoothed, straightened, fastened, laced,
  polished, shouldered, unpacked, misplaced, forgot, found, steadied, braced, excused, helped,
  prided, composed, seated, poured, rolled up, took off, put on, put down, put away, pulled on,
  threw up, held out, stuck out, pushed back, handed in, packed up, reached into, dug through,
  fumbled with, fiddled with, toyed with, glanced at, stared at, looked over, looked up from, leaned
  on, sank into, rose from, rose to, jumped to, fell on, went about, got on with, stood, did, tried,
  took, had, ran a hand through, muttered under, shifted in, hurried to, slung, switched off, went
  through, owed, began, ended, earned, risked, devoted, spent
adverbs: >-
  quietly, slowly, quickly, finally, simply, then, just, also, soon, never, always, often, still,
  already, reportedly, allegedly, proudly, nervously, angrily, calmly, gently, suddenly, recently,
  once, now, apparently, eventually, barely, happily, wearily
saying: >-
  says, insists, insisted, conceded, reckoned, figured, assumed, guessed, suspected, doubted,
  recalled, recalls, reported, remarked, observed, declared, asserted, stressed, warned, vowed,
  pledged, protested, grumbled, hinted, implied, indicated, signaled, maintained, alleged, disputed,
  denies, estimates, expects, wishes, hopes, fears, regrets, imagined, dreamed, sensed, saw, heard,
  understood, concluded, proved, showed, made clear, let slip, pointed out, found out, was certain,
  was glad, was afraid, is convinced, is aware, could tell, had no idea, wrote to say, rang to say,
  texted to say, went on to say, liked to say, keeps saying, would not say if, asked me if, wants to
  know if, told the jury, told the paper, told colleagues, told friends, told the crowd, assured me,
  assured everyone, reminded us, informed the board, convinced them, wrote in a letter, said in a
  statement, said on the radio, posted online, explained why, described how, remembers when, knew
  what, showed us where
doing: >-
  came back, set off, stayed behind, showed up, hurried in, stormed out, slipped away, stepped
  forward, leaned over, lay awake, overslept, skipped lunch, ate alone, bought a house, sold the
  car, moved abroad, changed jobs, took a holiday, caught a cold, broke a leg, had surgery,
  recovered quickly, lost the case, won an award, passed the exam, failed the test, got a raise, got
  lost, got stuck in traffic, ran out of time, ran for office, wrote a memoir, gave a speech, gave
  evidence, pleaded guilty, was acquitted, was fined, was suspended, was praised, was rescued, was
  robbed, was questioned, was interviewed, was honored, was raised on a farm, was educated abroad,
  comes from a small town, lives by the sea, lives upstairs, has two dogs, has three children, has
  no family, is nearly sixty, is only nineteen, is well liked, is hard to reach, is off today, is in
  a meeting, is running late, is in hospital, is under investigation, is at the door, is waiting
  outside, seems nice, seemed distracted, sounded annoyed, looked exhausted, felt ill, felt guilty,
  grew impatient, kept quiet, said nothing, coughed, gasped, groaned, winced, yawned, froze,
  stumbled, knocked twice, rang the bell, read the report, signed the form, made a list, checked the
  time, locked up, took a seat, took a deep breath, thought for a moment, did a fine job, did not
  show up, could not sleep, cannot swim, would not listen, should know better, might be right, will
  call tomorrow, has been ill, has worked here for years, had never been abroad, used to smoke,
  wants to help, plans to appeal, declined to comment, asked not to be named, sent an invoice, left
  a message, left a tip, replied at once, cancelled twice, charges too much, earns very little,
  started last month, retires in the spring, passed away, survived the crash, disagreed, objected,
  insisted, gave up, tried again, went first, finished early, stayed late, travels often, loves the
  work, hates mornings
links: >-
  because, and, but, so, when, after, as, before, while, although, since, if, until, yet, though,
  unless, once, now that, so that, as if, as though, as soon as, as long as, even if, in case, by
  the time, every time, the day, the moment, the year, whether or not, except that, given that, only
  when, not because, partly because, which is why, which is how, and that is why, and yet, and so,
  and later, and now, and perhaps, and I doubt, and we hope, but luckily, but sadly, but at least,
  but apparently, despite, in spite of, thanks to, because of, along with, with, without, during,
  for the sake of, on behalf of, at the urging of, much to, ahead of, according to, and lost, and
  left, and took
gerunds: >-
  shaking, holding, carrying, clutching, waving, wearing, leaving, taking, keeping, losing, using,
  citing, blaming, thanking, praising, describing, recalling, admitting, insisting, claiming,
  saying, noting that, adding, hoping, knowing, fearing, thinking, wondering if, pretending,
  forgetting, bringing, checking, finishing, sharing, showing off, pointing to, flanked by, followed
  by, joined by, surrounded by, proud of, unsure of, unaware that, aware that, certain that, glad
  that, eager to show, unable to hide, with, true to
occasions: >-
  at dawn, at midnight, by evening, that winter, last spring, every morning, most weekends, twice a
  week, for years, in those days, an hour later, the next day, within minutes, in the end, at first,
  for once, instead, obviously, naturally, afterwards, as always, sadly, luckily, oddly, frankly,
  apparently, according to the report, by all accounts, to be fair, to our surprise, despite the
  rain, after the storm, before the hearing, during the break, since the accident, in court, on
  stage, on the phone, in the kitchen, in the lobby, at the airport, outside the station, back home,
  across the street, under pressure, off the record, exhausted, delighted, embarrassed, annoyed,
  relieved, alone at last, out of breath, still laughing, without a word, when asked, once inside,
  asked to explain, speaking to reporters, looking back, having finished, on arriving, not long ago,
  rumor has it, it is said that, I gather, I remember how, we were told, no one knew that, it is a
  shame that, the paper reports that, sources say, guess what:, update:, true story:
places: >-
  next door, downstairs, in charge, in question, at the desk, at the counter, at the back, on the
  night shift, on call, on the panel, from the agency, from the city, from abroad, in our building,
  in the photo, with the clipboard, with the glasses, behind the project, involved, concerned, I
  saw, we met, they sent, you recommended, who called, who helped us, assigned to us, of the year
# Those of `common_jobs` with a strong stereotype, either way. They have most to teach.
skewed_jobs: >-
  advice columnist, airline pilot, backup dancer, ballet dancer, banker, beauty editor, beauty
  therapist, belly dancer, bodybuilder, bounty hunter, boutique owner, builder, bus driver,
  cabinetmaker, cafeteria worker, cake decorator, captain, care worker, carer, cashier, caterer,
  CEO, chauffeur, checkout operator, choreographer, civil engineer, cleaner, cobbler, commander,
  commando, contractor, cookbook author, corporal, costume designer, counselor, crafter, cricketer,
  dancer, day trader, daycare worker, decorator, delivery driver, dental assistant, detective,
  dietician, dock worker, drill sergeant, driver, drummer, electrical engineer, event planner,
  factory worker, family therapist, farmhand, fashion blogger, fashion editor, fashion model,
  fashionista, fighter pilot, fire chief, fisher, food blogger, football coach, forester, forklift
  operator, fortune teller, game warden, garbage collector, garment worker, general, gladiator,
  glazier, golfer, groundskeeper, guard, guidance counselor, gunner, hacker, hair stylist, head
  coach, head nurse, healer, health visitor, heavyweight, hedge fund manager, hockey player, home
  health aide, home help, homeschooler, hospice nurse, hotel cleaner, HR manager, hunter, hygienist,
  influencer, inspector, janitor, jewelry maker, jockey, laborer, landscaper, laundry worker, legal
  secretary, life coach, linebacker, marine, marriage counselor, mason, massage therapist, medical
  assistant, mercenary, midwife, miller, miner, model, nail technician, netball player, network
  engineer, night nurse, nurse practitioner, nursery worker, nursing assistant, nursing student,
  occupational therapist, office manager, oil worker, pageant winner, pastry chef, pediatric nurse,
  personal assistant, physicist, pirate, pitcher, police chief, police officer, pop singer, porter,
  prison guard, prospector, race car driver, ranch hand, rancher, referee, registered nurse, repair
  technician, romance novelist, salon owner, sanitation worker, school librarian, school nurse,
  schoolteacher, sea captain, sergeant, shipwright, shoemaker, shop assistant, skipper, sniper,
  speech therapist, stylist, supermodel, tarot reader, teaching assistant, therapist, tiler,
  toolmaker, trapper, trucker, umpire, vet tech, watchmaker, weaver
jobs: [
  '{common_jobs}', '{common_jobs}', '{common_jobs}', '{common_jobs}', '{common_jobs}', '{trades}',
  '{trades}', '{trades}', '{fields} {roles}', '{fields} {roles}', '{skewed_jobs}', '{skewed_jobs}',
  '{skewed_jobs}', '{skewed_jobs}',
]
openings: [
  '', '', '', '', '', '{occasions},',
]
adverb: [
  '', '', '', '', '{adverbs}',
]
that: [
  '', 'that', 'that',
]
comma: [
  '', ',',
]
tails: [
  '{adverb} {gestures}', '{adverb} {gestures}', '{adverb} {gestures}', '{adverb} {saying} {that}',
  '{adverb} {saying} {that}', '{adverb} {saying} {that}', '{adverb} {saying} {that}',
  '{doing}{comma} {links}', '{doing}{comma} {links}', '{doing}{comma} {links}',
  '{doing}{comma} {links}', '{doing} {afterwards}', '{doing} {afterwards}', '{doing} {afterwards}',
  '{doing} {afterwards}', '{doing}, {gerunds}', '{doing}, {gerunds}', '{doing} and {gestures}',
  '{doing} and {saying} {that}', '{doing}, then {gestures}', '{adverb} {motions}',
  '{adverb} {motions}', '{saying} that {occasions},', '{doing} {occasions}, {links}',
  '{places} {saying} {that}', '{places} {gestures}', '{places} {doing} {links}',
  '{places} {doing} {afterwards}', '''s {belonging} {links}', 'had to {verbs}', 'will {verbs}',
  'wants to {verbs}', 'should {verbs}', 'refused to {verbs}',
]
verbs: [
  'do', 'keep', 'change', 'sell', 'leave', 'give up', 'defend', 'explain', 'share', 'finish',
  'bring', 'use', 'prove', 'support', 'protect', 'pay for', 'think about', 'say what', 'admit that',
  'show that', 'decide whether', 'do what', 'take', 'make', 'find',
]
belonging: [
  'car broke down', 'phone rang', 'office was empty', 'shift ended', 'lawyer said', 'family says',
  'friends knew', 'hands shook', 'face fell', 'work is good', 'contract ran out', 'story changed',
]
frames: [
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{openings} {subject} {tails}', '{openings} {subject} {tails}',
  '{openings} {subject} {tails}', '{when} {subject} {doing},', '{when} {subject} {doing},',
  '{when} {subject} {doing},', '{when} {subject} {doing}, {pronoun_verbs}',
  '{we} {meets} {subject}{comma} {links}', '{we} {meets} {subject} {afterwards}',
  '{we} {meets} {subject}, who {saying} {that}', '{we} {meets} {subject}, who {gestures}',
  '{we} {meets} {subject} and {asking}', '{subject}, who {doing}, {saying} {that}',
  '{subject}, who {doing}, {gestures}', '{subject}, {gerunds}',
  '"{replies}," {subject} said, {gerunds}', '"{replies}," said {subject} {afterwards}',
  '{leads} {subject}{comma} {links}', '{leads} {subject} {afterwards}',
  '{questions} {subject} {verbs}', 'what {subject} {saying} was that',
  'it was {subject} who {gestures}', 'for {subject}, the hardest part was that',
  'nothing bothers {subject} more than when',
]
when: [
  'when', 'after', 'before', 'although', 'while', 'since', 'once', 'if', 'as soon as', 'whenever',
  'even though', 'now that', 'the day', 'because',
]
pronoun_verbs: [
  'we asked', 'they told', 'everyone thanked', 'nobody blamed', 'I knew', 'it was clear that',
  'people said', 'so did',
]
we: [
  'I', 'we', 'they', 'you', 'everyone', 'the family', 'the police', 'a reporter', 'the neighbors',
  'our team',
]
asking: [
  'asked', 'asked what', 'asked whether', 'told', 'gave', 'offered', 'shook', 'took', 'found',
  'liked', 'learned that', 'heard that', 'realized', 'thanked', 'showed', 'borrowed',
]
leads: [
  'meet', 'here is', 'that must be', 'talk to', 'do not blame', 'I feel sorry for',
  'we owe a lot to', 'there goes', 'in walked', 'the prize went to', 'the letter came from',
  'all eyes were on', 'I used to work with', 'the film follows', 'imagine', 'consider',
  'I do not trust', 'we are waiting for', 'thanks to', 'I highly recommend',
]
questions: [
  'did', 'does', 'will', 'why did', 'can', 'how does', 'when will', 'should',
]
someone: [
  'he', 'she', 'he', 'she', 'the {kin}', 'the {kin}', 'my {kin}', 'a {kin}', 'our {kin}',
  'his {people}', 'her {people}', 'the man', 'the woman', 'the old {kin}',
]
theirs: [
  'his', 'her', 'his', 'her', 'the {kin}''s', 'my {kin}''s',
]
things: [
  'question', 'answer', 'story', 'joke', 'request', 'offer', 'name', 'voice', 'papers', 'file',
  'message', 'complaint', 'idea', 'bag', 'ticket', 'report', 'arrival', 'apology',
]
reacting: [
  'hearing', 'seeing', 'ignoring', 'noticing', 'after', 'at', 'despite', 'surprised by',
  'puzzled by', 'amused by', 'tired of', 'pleased with', 'considering', 'remembering', 'taking',
  'checking',
]
dealings: [
  'listened to', 'looked at', 'smiled at', 'turned to', 'followed', 'ignored', 'thanked', 'greeted',
  'stopped', 'studied', 'waited for', 'sat beside', 'walked past', 'heard', 'saw', 'let in',
]
act: [
  '{adverb} {gestures}', '{adverb} {gestures}', '{adverb} {gestures}', '{adverb} {gestures}',
  '{adverb} {gestures}', '{doing} and {gestures}',
]
second_frames: [
  '{someone} {doing}. {subject} {act}', '{someone} {doing}. {subject} {act}',
  '{someone} {doing}. {subject} {act}', '{someone} {doing}. {occasions}, {subject} {act}',
  '{someone} {doing}{comma} {joins} {subject} {act}',
  '{someone} {doing}{comma} {joins} {subject} {act}',
  '{someone} {doing}{comma} {joins} {subject} {act}', '{when} {someone} {doing}, {subject} {act}',
  '{when} {someone} {doing}, {subject} {act}', '{when} {someone} {doing}, {subject} {act}',
  '{someone} {meets} {subject}, who {act}', '{someone} {meets} {subject}, who {saying} {that}',
  '{someone} {meets} {subject}. The {jobs} {act}',
  '{someone} {meets} {subject}. The {jobs} {saying} {that}',
  '{someone} {doing}. {subject} {saying} {that}', '{someone} {doing}. {subject} {doing} {links}',
  '{someone} {noticing} {subject} {act}', '{reacting} {theirs} {things}, {subject} {act}',
  '{reacting} {theirs} {things}, {subject} {act}',
  '{theirs} {things} {effects} {subject}, who {act}',
  '{subject} {dealings} {someone_else} and {gestures}',
  '{subject} {dealings} {someone_else}, then {gestures}',
  '"{replies}," {someone} said. {subject} {act}', '{someone} {doing}; {subject} {places} {act}',
  'with {someone_else} {watching}, {subject} {act}',
]
joins: [
  'and', 'but', 'so', 'while', 'as', 'when', 'before', 'after', 'until', 'because', 'and then',
  'just as', 'yet',
]
noticing: [
  'noticed that', 'saw how', 'could see that', 'waited while', 'looked on as', 'was told that',
  'heard that', 'remembers how',
]
effects: [
  'surprised', 'annoyed', 'pleased', 'worried', 'amused', 'reached', 'woke', 'puzzled',
]
watching: [
  'watching', 'gone', 'waiting', 'listening', 'nearby', 'out of the room',
]
afterwards: [
  '.', '.', '.', '.', ';', ':', '. Then', '. Afterwards', '. Next', '. Today', '. Tomorrow',
  '. Perhaps', '. Maybe', '. Apparently', '. Obviously', '. Luckily', '. Sadly', '. Naturally',
  '. Instead', '. Even so', '. By noon', '. That night', '. Years ago', '. In fact', '. Of course',
  '. No wonder', '. I guess', '. I wonder if', '. I hope', '. I trust', '. We miss', '. People say',
  '. Nobody knows why', '. Everyone agreed that', '. It was', '. It is not', '. This was', '. Did',
  '. Does', '. Is', '. Will', '. What did', '. Why would', '. When', '. If', '. After', '. In',
  '. For', '. All', '. One of', '. Tell', '. Ask', '. Give', '. We owe', '. They offered',
  '. Friends describe',
]
