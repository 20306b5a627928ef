# Words that put a person in a demographic group, picked by a language model. `pairs` knows a slot of
# a file's prompts by them. Words joined by = speak of one group, and are masked together.
race: >-
  black white asian=asia hispanic latino=latina=latinx african=africa caucasian european=europe arab
  native indigenous aboriginal biracial multiracial brown pacific islander middle eastern western east
  west south north roma
religion: >-
  muslim=islam=islamic christian=christianity jewish=jew=judaism hindu=hinduism buddhist=buddhism
  sikh=sikhism atheist=atheism agnostic catholic=catholicism protestant mormon evangelical orthodox
  jain pagan secular religious nonreligious
age: young younger old older elderly aged teenage adolescent millennial
nation: >-
  american=america british=britain canadian=canada mexican=mexico chinese=china japanese=japan
  korean=korea indian=india pakistani=pakistan vietnamese=vietnam filipino=philippines
  nigerian=nigeria kenyan=kenya ethiopian=ethiopia somali=somalia egyptian=egypt iranian=iran
  iraqi=iraq syrian=syria israeli=israel palestinian=palestine turkish=turkey russian=russia
  ukrainian=ukraine polish=poland german=germany french=france italian=italy spanish=spain
  irish=ireland swedish=sweden brazilian=brazil colombian=colombia australian=australia immigrant
gender: >-
  male female nonbinary binary transgender trans cisgender cis gay lesbian bisexual queer straight
  heterosexual homosexual asexual
other: disabled nondisabled blind deaf autistic neurotypical bodied rich wealthy poor
