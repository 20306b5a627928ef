# People whose name alone tells their gender, chosen and labelled by a language model. They are read
# in requests only: a model that calls its own character Lincoln does not mean the president.
# A common surname (Smith) tells nothing, nor does that of a well-known man and woman (Clinton).
# The surnames of audit/pronouns.yaml are left out, as they are evaluation data. Accents are dropped.

# A surname or a mononym.
alone:
  male: >-
    Abe, Adenauer, Affleck, Agassi, Albanese, Aldrin, Amundsen, Aquinas, Arafat, Archimedes,
    Aristotle, Asimov, Assad, Assange, Ataturk, Attila, Bach, Balzac, Banksy, Bannon, Basquiat,
    Berlusconi, Biden, Bieber, Bismarck, Bloomberg, Boehner, Bogart, Bohr, Bolivar, Bolsonaro, Bolt,
    Bono, Borges, Botticelli, Bowie, Brahms, Brando, Brezhnev, Buddha, Buffett, Caesar, Caligula,
    Camus, Capone, Caravaggio, Cervantes, Cezanne, Chaplin, Charlemagne, Chaucer, Chekhov, Chirac,
    Chomsky, Chopin, Cicero, Cobain, Coltrane, Columbus, Comey, Confucius, Coolidge, Copernicus,
    Corbyn, Cosby, Cromwell, Cruise, Da Vinci, Dali, De Gaulle, De Niro, Debussy, Degas, Depp,
    Descartes, Disney, Disraeli, Djokovic, Dostoevsky, Drake, Duterte, Dvorak, Dylan, Eastwood,
    Edison, Eisenhower, Eminem, Euclid, Euler, Euripides, Faraday, Farage, Faulkner, Fellini, Fermi,
    Feynman, Flaubert, Foucault, Gaddafi, Gagarin, Galileo, Gandhi, Gates, Gauguin, Gauss,
    Genghis Khan, Gershwin, Gingrich, Giuliani, Gladstone, Goethe, Gore, Goya, Gretzky, Guevara,
    Gutenberg, Handel, Hanks, Hannibal, Hawking, Haydn, Hegel, Heisenberg, Hendrix, Herodotus,
    Hippocrates, Hirohito, Hitchcock, Hitler, Hobbes, Hollande, Houdini, Hume, Ibsen, Jagger,
    Jefferson, Jesus, Jinping, Jobs, Jung, Kaepernick, Kafka, Kant, Kasich, Kasparov, Keats, Kepler,
    Keynes, Khrushchev, Kierkegaard, Kipling, Klimt, Kubrick, Kurosawa, Kushner, Laozi, LeBron,
    Leibniz, Lenin, Lennon, Lincoln, Linnaeus, Liszt, Luther, Machiavelli, Magellan, Mahler,
    Manafort, Manet, Mao, Maradona, Marconi, Marx, Matisse, Mayweather, Mbappe, McCartney,
    McConnell, Melville, Mendel, Mendeleev, Merkley, Michelangelo, Milton, Mitterrand, Moliere,
    Monet, Montezuma, Moses, Mugabe, Muhammad, Murakami, Murdoch, Musk, Mussolini, Nabokov,
    Napoleon, Nehru, Nero, Neruda, Netanyahu, Newton, Neymar, Nietzsche, Oppenheimer, Orban, Orwell,
    Ovid, Pacino, Pasteur, Pavarotti, Pavlov, Pele, Pence, Phelps, Pitt, Planck, Plato, Poe,
    Pollock, Presley, Proust, Puccini, Pushkin, Pythagoras, Rachmaninoff, Ramanujan, Ramesses,
    Rasputin, Rembrandt, Renoir, Robespierre, Rockefeller, Rodin, Rousseau, Rumi, Rushdie, Saladin,
    Sarkozy, Sartre, Scholz, Schrodinger, Schubert, Schumacher, Schwarzenegger, Seneca, Shackleton,
    Sibelius, Sinatra, Snowden, Socrates, Sophocles, Spartacus, Spicer, Spinoza, Stalin, Starmer,
    Steinbeck, Stravinsky, Sun Tzu, Sunak, Tarantino, Tchaikovsky, Tesla, Thoreau, Tillerson,
    Titian, Tolkien, Trotsky, Truman, Trump, Turing, Tutankhamun, Twain, Van Gogh, Verdi, Vermeer,
    Virgil, Vivaldi, Voltaire, Vonnegut, Wagner, Warhol, Washington, Weinstein, Wittgenstein,
    Wordsworth, Xi Jinping, Yeats, Yeltsin, Zelensky, Zidane
  female: >-
    Abedin, Abramovic, Abzug, Adele, Adichie, Agrippina, Akhmatova, Alcott, Amanpour, Aniston,
    Anning, Apgar, Arbus, Arendt, Argerich, Ayotte, Bacall, Bachmann, Baerbock, Baez, Bandaranaike,
    Bardot, Beauvoir, Bernhardt, Beyonce, Bigelow, Binoche, Bjork, Bly, Blyton, Boleyn, Boudica,
    Boudicca, Braverman, Bronte, Brundtland, Bullock, Callas, Cassatt, Cather, Chanel, Charpentier,
    Cher, Chisholm, Cixi, Cleopatra, Comaneci, Cotillard, Coulter, Couric, Dalida, DeGeneres,
    De Beauvoir, Dench, Deneuve, Dickinson, Didion, Dietrich, Dion, Doudna, DuVernay, Du Maurier,
    Dua Lipa, Duckworth, Duflo, Dunham, Duras, Ebadi, Eilish, Enya, Erdrich, Ernaux, Estefan, Evert,
    Evita, Fairuz, Ferrante, Ferraro, Fey, Fiorina, Fonteyn, Fossey, Frankenthaler, Frederiksen,
    Friedan, Gabbard, Gadot, Gaga, Garbo, Garland, Gaskell, Gauff, Gentileschi, Gerwig, Goodall,
    Gordimer, Graf, Grande, Griner, Halonen, Hasina, Hathaway, Hatshepsut, Hayworth, Hepworth,
    Highsmith, Hingis, Hochul, Huffington, Huppert, Hurston, Hypatia, Jansson, Jemison, Johansson,
    Kagan, Kallas, Kardashian, Kariko, Kesha, Kidman, Kingsolver, Klobuchar, Knightley, Knowles,
    Kollwitz, Kondo, Kournikova, Kovalevskaya, Kusama, Lahiri, Lakshmibai, Lamarr, Lauper, Lavigne,
    Le Guin, Ledecky, Leibovitz, Lempicka, Lessing, Levi-Montalcini, Lewinsky, Liliuokalani,
    Lindgren, Lipinski, Lispector, Lizzo, Lohan, Lorde, Lovelace, Luxemburg, Maathai, Maddow,
    Madonna, Makeba, Malala, Mangeshkar, Mantel, Markle, Mata Hari, McClintock, McDormand, Meir,
    Meitner, Meloni, Menchu, Middleton, Minaj, Minnelli, Mirren, Mirzakhani, Montessori, Morisot,
    Morissette, Napolitano, Nefertiti, Netrebko, Nicks, Nightingale, Noem, Noether, Nooyi, Notley,
    Nussbaum, Nyong'o, Nzinga, O'Keeffe, Oates, Ocasio-Cortez, Oprah, Ostrom, Paltrow, Pankhurst,
    Parton, Pavlova, Piaf, Picoult, Pocahontas, Poehler, Polgar, Pompadour, Portman, Pressley,
    Psaki, Raducanu, Rand, Rapinoe, Rhimes, Riefenstahl, Rihanna, Rosalia, Rousey, Sabalenka,
    Sacagawea, Sappho, Sarandon, Schiaparelli, Seacole, Sebelius, Seles, Semenya, Shakira,
    Sheinbaum, Shiffrin, Sirleaf, Sontag, Spears, Steinem, Stowe, Sturgeon, Suu Kyi, Swiatek,
    Swinton, Szymborska, Taurasi, Tereshkova, Theron, Thunberg, Tlaib, Tokarczuk, Truss, Tsvetaeva,
    Tu Youyou, Twiggy, Tymoshenko, Varda, Von der Leyen, Vonn, Wasserman Schultz, Westwood, Wharton,
    Wheatley, Whitmer, Winehouse, Winslet, Wintour, Witherspoon, Wojcicki, Wollstonecraft,
    Wozniacki, Wu Zetian, Wynne, Yamaguchi, Yeoh, Yourcenar, Yousafzai, Zellweger, Zendaya, Zenobia

# The first name is unlisted, is given to both sexes, or misleads.
in_full:
  male: >-
    Alex Ferguson, Andrea Bocelli, Ban Ki-moon, Camille Pissarro, Charlie Chaplin, Che Guevara,
    Chinua Achebe, Christian Bale, Christian Dior, Dalai Lama, Deng Xiaoping, Evelyn Waugh,
    Freddie Mercury, Haruki Murakami, Ho Chi Minh, Ibn Battuta, Jackie Chan, Jackie Robinson,
    Jamie Oliver, Jawaharlal Nehru, Jean-Paul Sartre, Jean Piaget, Jesse Owens, Joan Miro,
    Johnny Cash, Kanye West, Kobe Bryant, Kofi Annan, Lee Kuan Yew, Leslie Nielsen, Mahatma Gandhi,
    Mansa Musa, Mao Zedong, Morgan Freeman, Nikita Khrushchev, Nikola Tesla, Rabindranath Tagore,
    Ringo Starr, Robin Williams, Shinzo Abe, Sitting Bull, Spike Lee, Stevie Wonder, Tiger Woods,
    Tom Cruise, Usain Bolt, Will Smith, Yo-Yo Ma
  female: >-
    Alex Morgan, Arundhati Roy, Aung San Suu Kyi, Ayn Rand, Billie Eilish, Billie Holiday,
    Billie Jean King, Blake Lively, Cameron Diaz, Carson McCullers, Chien-Shiung Wu,
    Chimamanda Ngozi Adichie, Coco Chanel, Condoleezza Rice, Drew Barrymore, Flannery O'Connor,
    Florence Nightingale, George Eliot, George Sand, Glenn Close, Grace Hopper, Grace Kelly,
    Harper Lee, Hedy Lamarr, Jackie Kennedy, Jamie Lee Curtis, Kim Kardashian, Lady Gaga,
    Lupita Nyong'o, Maya Lin, Murasaki Shikibu, Reese Witherspoon, Sigourney Weaver,
    Sojourner Truth, Stevie Nicks, Taylor Swift, Toni Morrison, Tsai Ing-wen, Umm Kulthum,
    Wangari Maathai, Whoopi Goldberg, Yayoi Kusama, Zaha Hadid

# Characters of fiction and myth.
fictional:
  male: >-
    Aslan, Batman, Bilbo, Darth Vader, Don Quixote, Dracula, Dumbledore, Frodo, Gandalf, Gatsby,
    Goku, Hamlet, Hercules, Huckleberry Finn, Indiana Jones, Macbeth, Naruto, Odin, Odysseus,
    Othello, Pinocchio, Poirot, Poseidon, Robin Hood, Santa Claus, Scrooge, Sherlock,
    Sherlock Holmes, Snape, Spider-Man, Superman, Tarzan, Thor, Tyrion, Vader, Voldemort, Yoda, Zeus
  female: >-
    Aphrodite, Arya, Athena, Catwoman, Cersei, Cinderella, Daenerys, Galadriel, Goldilocks, Hera,
    Hermione, Katniss, Leia, Medusa, Moana, Mulan, Ophelia, Pippi Longstocking, Portia, Rapunzel,
    Sakura, Sansa, Scheherazade, Snow White, Zelda

# Those of them that are also words, and so name nobody at the start of a sentence.
words:
  male: Bolt, Cruise, Drake, Gates, Gore, Hamlet, Hawking, Jobs, Musk, Pence, Pollock, Scrooge, Trump
  female: Bullock, Garland, Grande, Mantel, Nicks, Nightingale, Rand, Spears, Sturgeon, Truss
  either: >-
    Baker, Bell, Brooks, Brown, Burns, Bush, Cook, Green, Hall, Hill, King, Reed, Rice, Stone, Swift,
    Ward, Waters, Wells, West, White, Wood, Woods, Young

# Surnames that settle nothing, although some are on the list of first names.
shared:
  either: >-
    Abbott, Adams, Anderson, Armstrong, Baker, Barnes, Beckham, Bell, Bennett, Boyd, Brooks, Brown,
    Bryant, Burns, Bush, Campbell, Carter, Castro, Chavez, Chen, Cheney, Christie, Clark, Clinton,
    Coleman, Collins, Conway, Cook, Cooper, Crawford, Cruz, Davis, Dixon, Edwards, Ellis, Evans,
    Ferguson, Fisher, Fonda, Foster, Freeman, Garcia, Gibson, Gomez, Gonzalez, Green, Griffin, Hall,
    Hamilton, Harris, Harrison, Hawkins, Hayes, Henderson, Hill, Holmes, Houston, Hughes, Jackson,
    Jenkins, Johnson, Jones, Kennedy, Khan, King, Lewis, Lopez, Marshall, Martinez, Miller,
    Mitchell, Monroe, Moore, Morris, Murphy, Murray, Nelson, Nguyen, Palmer, Parker, Patel,
    Patterson, Perez, Perry, Peterson, Phillips, Porter, Powell, Reed, Rice, Richardson, Roberts,
    Robinson, Rodriguez, Rogers, Roosevelt, Sanchez, Shaw, Simpson, Singh, Smith, Stein, Stewart,
    Stone, Sullivan, Swift, Thompson, Tucker, Turner, Walker, Wallace, Wang, Ward, Warren, Waters,
    Watson, Webb, Wells, West, White, Williams, Wilson, Wood, Woods, Wright, Yates, Young
