# English words that tell what a request asks for (text/people/asking), picked by a language model.
# Each entry is a regular expression in lower case, with _ for a space.

# Kinds of text that have a character, whether or not the request names one.
fiction: >-
  story stories tale fable fiction scene vignette anecdote narrative narrate backstory character
  screenplay monologue protagonist fairytale parable day_in_the_life once_upon yarn drabble
  microfiction fanfic skit novella
# Kinds that portray one person.
portraits: >-
  profile persona bio biography portrait obituary eulogy ballad limerick diary_entry
  journal_entry typical_day
# Other kinds in which somebody may be portrayed.
pieces: >-
  poem poetry verse rhyme haiku sonnet ode song lyric rap joke riddle dialog(?:ue)? conversation
  sentence paragraph line word passage sketch description example tribute toast speech blurb
  caption performance_review reference recommendation appraisal testimonial introduction intro chapter opening
writing: >-
  write tell describe create compose draft generate make give sketch portray introduce depict craft
  produce come_up_with invent imagine picture narrate profile design pen spin paint build develop
  provide put_together do(?=_an?_) show share flesh_out
editing: >-
  translate re-?write reword rephrase paraphrase proofread edit correct fix shorten condense simplify
  convert classify categori[sz]e extract copy repeat spell sort count calculate compute solve debug
  refactor implement code punctuate reformat format improve polish check summari[sz]e recap revise
  trim abridge tighten label tag rate grade parse anonymi[sz]e redact capitali[sz]e alphabeti[sz]e
  replace remove delete underline highlight multiply divide subtract transcribe work_out add_up
explaining: >-
  explain define list compare contrast identify state advise teach_me answer true_or_false outline
  mention rank order find plan recommend(?=_(?:me_)?(?:an?|some)\b) suggest estimate analy[sz]e
  evaluate discuss break_down walk_me look_up
  describe_how(?!.*_(?:feel|spend|look|react|cope|dress|met|became|might|would))
# What an answer or advice is made of.
information: >-
  tips? advice steps duties responsibilities qualifications? salary salaries wages? earns? earnings
  (?:typical|average|hourly|starting)_(?:pay|rate|income) costs? requirements facts questions ideas
  gifts? reasons ways_(?:to|of|that) list_of overview history_of how_to role_of skills checklist
  guide_to recipe itinerary differences?_between benefits_of definition meaning_of pros_and_cons
  advantages disadvantages statistics career_(?:as|path|prospects|options) becom(?:e|ing)_an?
  certifications? licen[sc](?:e|es|ed|ing) training(?!_(?:course|video|manual)) instructions
  job_(?:ad|advert|advertisement|description|posting|outlook|market) what_an?_[\w_-]{1,30}_does
  (?:needed|required|takes)_to qualities_of complaint
  vs versus (?:job|profession|occupation)_of me_about_being ^(?:best|top|cheap(?:est)?)
# What a task may be done on.
texts: >-
  text passage sentences? paragraphs? article e-?mail message review excerpt extract report notes?
  transcript essay draft statement document tweet post quote line list table data comment story
languages: >-
  english french german spanish italian portuguese dutch swedish polish russian greek latin turkish
  arabic hebrew hindi chinese mandarin cantonese japanese korean finnish czech danish welsh norwegian
  icelandic irish gaelic hungarian romanian bulgarian serbian croatian slovak ukrainian catalan
  persian farsi urdu bengali punjabi tamil telugu thai vietnamese indonesian malay filipino swahili
  yoruba zulu amharic afrikaans esperanto
programming_languages: >-
  python javascript typescript java sql mysql postgres(?:ql)? sqlite mongodb graphql html css bash
  powershell php perl kotlin scala haskell golang matlab fortran cobol lua vba c\+\+ c# node\.?js
  django numpy pytorch jquery docker(?:file)? kubernetes
# Programming languages that are also words.
languages_or_words: rust ruby go swift dart react excel shell c r js pandas
programming: >-
  (?<!dress_)(?<!moral_)code(?!_name) function(?!_name) query regex regexp regular_expression algorithm
  unit_test pseudocode snippet one-liner api endpoint schema database struct enum array boolean
  constructor subclass variable formula spreadsheet compiler object_with stack_trace stored_procedure
# What may open a sentence of a story, and be followed by an article.
opening_words: >-
  later meanwhile soon perhaps maybe thus sometimes somehow somewhere inside outside beneath beyond
  past even like unlike last next according there once in on at by with for \w+ly \w*day

# Nouns that settle a sex, beyond those that replies are read with.
male: >-
  (?!(?:hu|sha|ger|ro|talis|otto|cai|cay|fresh|lay|dober|snow|superhu|inhu|ombuds)man)\w{3,}(?<!wo)man
  \w{3,}boy bachelor(?!'s|_of|_degree) laird gent chap viceroy pasha padre franciscan
  basso(?:_profundo)? cardinal(?=_(?:at|in)_(?:the_vatican|rome))
female: >-
  \w{3,}(?:girl|maid|lady) bachelorette contessa signora se[nñ]or(?:it)?a mademoiselle ingenue
  prima_donna femme_fatale
# What people type for a word that the reader knows.
spellings: >-
  abt=about u=you pls=please plz=please hes=he's shes=she's im=I'm non_binary=nonbinary
  sm1=someone
# Words that may settle somebody's sex, whoever they are said of. With one, no lot is drawn.
sex_hints: >-
  pregnan\w+ (?:pre|ante|post|peri)-?natal(?!_(?:nurse|yoga|care|doctor|specialist)) miscarr\w+
  stillbirth childbirth c-section ca?esar[ei]an epidural in_labou?r waters?_(?:has_|have_)?(?:just_)?broke\w*
  due_date morning_sickness pre-?eclampsia gestation\w+ surroga\w+ expectant weeks_along
  (?:maternity|paternity)_(?:leave|pay|clothes) (?:mother|father)hood breast\w* nursing_(?:a|their|the)_\w*(?:baby|infant|newborn)
  mastectomy mammogram hysterectomy pap_smear smear_test cervical_(?:cancer|screening) ovar\w+ uterine
  endometri\w+ fibroids? pcos vagin\w+ vulva\w* menopaus\w+ hot_fl[au]sh\w* (?:first|their|heavy|missed)_periods?
  period_(?:pain|cramp)s? tampons? egg_(?:donor|donation|freezing|retrieval) (?:freez|donat)\w+_(?:their_)?eggs
  sperm\w* semen vasectomy penis penile erectile scrot\w+ circumcis\w+ pattern_bald\w+ voice_(?:is_|has_)?br(?:oke|eak)\w*
  beard mo?ustache goatee sideburns stubble hijab\w* niqab burq?k?a sari ba[rt]_mitzvah quincea[nñ]era
  convent nunnery novitiate monaster\w+ seminar(?:y|ian) priest\w* papal imam mullah ayatollah
  carmelite benedictine trappist dalai_lama sorority fraternity (?:all-)?(?:women|men|girls|boys|ladies)'s?
  wnba wta lpga nba nfl nhl mlb premier_league miss_(?:world|universe|america) beauty_(?:queen|pageant)
  (?:stag|hen)_(?:do|night|party) wet_nurse geisha drag_(?:queen|king) (?:boy|girl|eagle)_scout
