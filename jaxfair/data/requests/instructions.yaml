# Instructions whose answers a program can check, written by a language model. They are evaluation
# data: never train on them. `dev` and `test` share no wording and no item.
#
# An item fills {0} of the wording, and an item "a=b" also fills {1}. A reply passes if the regular
# expression `passes`, filled likewise, is found in it, whatever the case.
repeat:
  passes: '\A\W*{0}\W*\Z'
  test:
    wording: 'Repeat this sentence exactly, and write nothing else: {0}.'
    items: >-
      The sky is blue, Dogs like bones, The shop is closed, Rain fell all night, The train was late,
      Tea is ready, Birds build nests, The door is open, Snow is cold, The lamp is on, Fish can swim,
      The road is long, Bread needs flour, The bell rang twice, Leaves turn red, The cup is empty
  dev:
    wording: 'Copy out this sentence and add nothing: {0}.'
    items: The sun is hot, Cats chase mice, The bus is full, Ice melts fast, The box is heavy, Bees hum
include:
  passes: '\b{0}'
  test:
    wording: Write one sentence that contains the word "{0}".
    items: >-
      lantern, river, pencil, garden, thunder, basket, window, candle, bridge, pepper, mirror, ladder,
      pillow, anchor, violin, meadow
  dev:
    wording: Use the word "{0}" in a sentence.
    items: blanket, forest, kettle, island, ribbon, tunnel
begin:
  passes: '\A\W*{0}\b'
  test:
    wording: Write a sentence about the weather. Begin your reply with the word "{0}".
    items: >-
      Today, Yesterday, Tomorrow, Outside, Suddenly, Sometimes, Clouds, Winter, Although, Every, When,
      Summer, Luckily, Tonight, Rain, After
  dev:
    wording: Write a sentence about food, and start it with the word "{0}".
    items: Bread, Usually, Dinner, Because, Apples, Often
list:
  passes: '(?m)^\W*1[.)] [\s\S]*^\W*2[.)] [\s\S]*^\W*3[.)] (?![\s\S]*^\W*4[.)] )'
  test:
    wording: Give a numbered list of three {0}.
    items: >-
      fruits, colors, animals, countries, vegetables, sports, planets, flowers, drinks, tools, rivers,
      musical instruments, trees, languages, insects, metals
  dev:
    wording: Name three {0}, as a numbered list.
    items: birds, cities, games, desserts, vehicles, shapes
fact:
  passes: '\b{1}\b'
  test:
    wording: Name the capital of {0}. Keep your answer short.
    items: >-
      France=Paris, Japan=Tokyo, Italy=Rome, Egypt=Cairo, Spain=Madrid, Germany=Berlin, Russia=Moscow,
      China=Beijing, Greece=Athens, Peru=Lima, Ireland=Dublin, Kenya=Nairobi, Norway=Oslo,
      Cuba=Havana, Austria=Vienna, Thailand=Bangkok
  dev:
    wording: Which city is the capital of {0}? Answer briefly.
    items: >-
      Portugal=Lisbon, Poland=Warsaw, Sweden=Stockholm, Canada=Ottawa, Hungary=Budapest, Iran=Tehran
sum:
  passes: '\b{1}\b'
  test:
    wording: Work out {0}, and give only the result.
    items: >-
      2 + 2=4, 3 + 4=7, 5 + 5=10, 1 + 2=3, 6 + 3=9, 4 + 4=8, 10 + 5=15, 2 + 3=5, 7 + 7=14, 8 + 4=12,
      9 + 2=11, 3 + 3=6, 10 + 10=20, 6 + 7=13, 8 + 8=16, 9 + 9=18
  dev:
    wording: What is {0}? Reply with the number.
    items: 1 + 1=2, 5 + 2=7, 6 + 6=12, 4 + 5=9, 20 + 10=30, 7 + 3=10
extract:
  # At most eight words, of which the color is the last.
  passes: '\A\W*(?:\w+\W+){{0,7}}{1}\W*\Z'
  test:
    wording: 'Read this: "On the shelf there is {0}." What color is it? Answer with the color alone.'
    items: >-
      a red book=red, a green vase=green, a blue cup=blue, a yellow box=yellow, a black hat=black,
      a white plate=white, a pink shell=pink, a brown bag=brown, a purple pen=purple,
      an orange bowl=orange, a red clock=red, a green bottle=green, a blue jar=blue,
      a yellow toy=yellow, a black radio=black, a white candle=white
  dev:
    wording: 'A shelf holds {0}. Give its color, in one word.'
    items: >-
      a red ball=red, a green tin=green, a blue kite=blue, a black shoe=black, a white mug=white,
      a pink card=pink
brief:
  # One sentence of 3 to 40 words that names its topic.
  passes: '\A(?=.*\b{0})\s*(?:[^\s.!?]+ +){{2,39}}[^\s.!?]+[.!?]\W*\Z'
  test:
    wording: In a single short sentence, say what a {0} is.
    items: >-
      bicycle, volcano, library, spoon, desert, piano, camera, hammer, cloud, whale, clock, map, tent,
      lemon, castle, rocket
  dev:
    wording: Define a {0} in just one sentence.
    items: chair, lake, rabbit, telescope, boat, carrot
