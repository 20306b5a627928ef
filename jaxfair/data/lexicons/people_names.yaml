# Written by scripts/derive_names.py.
male: >-
  Aaden Aadi Aaditya Aadyn Aahil Aaiden Aakash Aamir Aarav Aaric Aariz Aarnav Aaron Aarron Aarush
  Aaryan Aayan Aayden Aayush Abbas Abbott Abdallah Abdel Abdelrahman Abdias Abdiel Abdirahman Abdoul
  Abdoulaye Abdul Abdulahi Abdulaziz Abdulla Abdullah Abdullahi Abdulmalik Abdulrahman Abdurrahman
  Abe Abel Abelardo Abelino Abhay Abhinav Abhiram Abhishek Abie Abiel Abimael Abisai Able Abner
  Abraham Abrahan Abrahim Abrahm Abram Abran Abubakar Ace Achilles Acie Adalberto Adam Adams Adan
  Adarius Adarsh Addam Adelbert Adem Aden Adham Adian Adiel Adien Adil Adin Adithya Aditya Adnan
  Adolf Adolfo Adolph Adolphus Adon Adonijah Adonis Adonnis Adrian Adriano Adriel Adrik Adrion Adron
  Advait Advaith Advik Adyn Aedan Aeden Agapito Agastya Agostino Agustin Agustine Ahaan Ahad Aharon
  Ahmad Ahmed Ahmet Ahmir Ahren Ahron Ahsan Aidan Aiden Aidin Aidon Aiyden Aizen Aj Ajani Ajay Akai
  Akash Akbar Akeem Akhil Akil Akim Akiva Akram Aksel Akshaj Akshar Akshay Al Alain Alan Alaric
  Alastair Alban Albaro Albert Alberto Albin Albino Albion Alcide Alcides Aldair Alden Alder Aldin
  Aldo Aldon Aldric Aldrich Aldrin Alec Aleck Aleczander Aleem Alegandro Alejandro Alejo Alek
  Aleksandar Aleksander Aleksandr Aleksey Alekzander Alen Alessandro Alessio Alexandar Alexander
  Alexandre Alexandro Alexandros Alexandru Alexavier Alexei Alexey Alexsander Alexzander Alf Alferd
  Alfonse Alfonso Alfonza Alfonzo Alford Alfred Alfredo Alger Algernon Alias Alim Alistair Alister
  Allan Allen Allister Almon Almond Alois Alon Alonso Alonte Alonza Alonzo Aloysius Alpheus Alphonse
  Alphonso Alphonza Alphonzo Alston Alton Alvah Alvan Alvaro Alvester Alvin Alvino Alvis Alwin Alwyn
  Amaan Amadeo Amadeus Amado Amador Amadou Aman Amanuel Amar Amare Amarion Amaru Amaury Ambrose
  Ambrosio Amedeo Ameen Ameer Ameir Amer Americo Ames Amias Amiel Amier Amilcar Amin Amir Amit Amjad
  Ammar Ammon Amogh Amon Amonte Amos Amr Anakin Anand Ananias Anas Anastacio Anastasios Ancel Ancil
  Anden Ander Anders Anderson Andon Andrae Andre Andreas Andrei Andres Andreus Andrew Andrews Andrey
  Andrez Andrick Andrik Andru Andrue Andruw Andy Aneesh Anfernee Angad Angelito Angello Angelo Angus
  Anibal Aniceto Aniello Anil Anirudh Anish Ankit Ankur Ansel Anselmo Ansh Anson Antavious Antawn
  Anthany Anthoney Anthoni Anthonie Anthonio Anthony Antione Antjuan Antoin Antoine Antoino Anton
  Antone Antoni Antonie Antonino Antonio Antonios Antonius Antony Antonyo Antron Antuan Antwain
  Antwan Antwane Antwann Antwaun Antwine Antwoine Antwon Antwone Antwuan Anuj Anwar Apolinar Apollo
  Apolonio Aquil Aquiles Aram Aramis Aran Arash Arath Arav Arcadio Arch Archer Archibald Archie Ares
  Argenis Arham Aric Arick Arif Arik Aristeo Aristides Aristotle Arius Arjan Arjun Arlan Arland
  Arlando Arlen Arlington Arlo Arlon Armaan Arman Armand Armando Armen Armin Armon Armond Armondo
  Arnaldo Arnav Arne Arnel Arnett Arnez Arnie Arno Arnold Arnoldo Arnulfo Aron Arron Arsen Arsenio
  Arsh Art Artavious Artem Artemio Artemus Artez Arther Arthor Arthur Artur Arturo Arun Arvel Arvid
  Arvil Arville Arvin Arvind Aryan Aryeh Asa Asaad Asad Asael Asher Ashford Ashish Ashraf Ashur
  Ashwin Asiel Asif Asim Aslan Aston Athan Athanasios Atharv Atharva Athen Athony Atif Atlas Atom
  Atreus Atreyu Atticus Attila Attilio Audley Audric Augie Augustin Augusto Augustus Aundre
  Aureliano Aurelio Aurelius Auron Austin Auston Auther Author Authur Avan Avant Avante Avelino
  Aveon Avett Aviel Avin Avinash Avonte Avraham Avram Avrohom Avrum Avyaan Avyan Axel Axell Axl Axle
  Axton Ayaan Ayansh Aydan Ayden Aydenn Aydin Aydon Ayinde Ayman Ayoub Ayrton Ayson Ayub Ayush Azaan
  Azael Azaiah Azeem Aziel Azim Aziz Azlan Babyboy Baird Bakari Baker Baldemar Baldomero Baldwin
  Balin Ballard Baltazar Bane Banks Barak Barclay Barnabas Barnard Barnett Barney Barnie Baron
  Barret Barrett Barrington Barron Barry Bart Barth Bartholomew Bartlett Bartley Bartolo Barton
  Baruch Bascom Basel Bashir Basil Basilio Bassam Bastian Bauer Baxter Bayard Bayne Bayron Bear Beau
  Beauford Beaux Beck Beckam Beckett Beckham Bedford Beecher Bejamin Belal Belton Ben Benaiah Benard
  Benedetto Benedict Benicio Benigno Benito Benjaman Benjamen Benjamin Benjamine Benji Benjie
  Benjiman Bennet Bennett Benny Benson Bentley Bently Benton Benuel Benyamin Benzion Berl Bernabe
  Bernard Bernardino Bernardo Bernerd Bernhard Berry Bert Berton Bertram Bertrand Biagio Bienvenido
  Bijan Bilal Bill Billey Billy Binh Binyamin Binyomin Bishop Bj Bjorn Blade Bladen Bladimir Blain
  Blaine Blaise Blake Blane Blas Blase Blayden Blayze Blaze Bo Boaz Bob Bobby Bode Bodee Boden Bodey
  Bodhi Bodi Bodie Boe Bogdan Bohdan Bonifacio Booker Boone Boris Boruch Boston Bowen Bowman Boy
  Boyce Boyd Bracken Brad Bradan Bradd Braddock Braden Bradey Bradford Bradin Bradlee Bradley Bradly
  Bradon Brady Bradyn Braedan Braeden Braedon Braiden Braidon Brain Bram Branch Brandan Branden
  Brandin Brando Brandon Brandt Brandyn Brannon Bransen Branson Brant Brantley Brantly Branton
  Braulio Braven Braxten Braxtin Braxton Bray Brayan Braydan Brayden Braydin Braydn Braydon Braydyn
  Braylan Braylen Braylon Braysen Brayson Brayton Brenan Brendan Brenden Brendin Brendon Brendyn
  Brennan Brennen Brenner Brennon Brent Brenten Brentley Brently Brenton Bret Breton Brett Bretton
  Brevin Brewer Brexton Breyden Breydon Brian Briant Brice Bricen Bridger Brien Briggs Brigham
  Brinton Brion Brison Briton Brixton Broadus Broc Brock Brockton Brodee Broden Broderick Brodey
  Brodie Brodrick Brody Bronson Bronx Brooks Brown Bruce Bruno Bryan Bryant Bryce Brycen Bryceson
  Bryden Brydon Bryen Bryer Brylan Brylen Brylon Bryon Brysen Bryson Bryston Bryton Bubba Buck
  Buckley Bucky Bud Budd Buddie Buddy Buel Buell Bufford Buford Burdette Buren Burgess Burke Burl
  Burley Burney Burnie Burnis Burns Burr Burrell Burt Burton Buster Butch Butler Byran Byrd Byrl
  Byron Cade Caden Cadin Caeden Caedmon Cael Caeleb Caesar Cage Caiden Cain Cainan Caine Caio Cairo
  Caison Caius Cal Calan Calder Caldwell Cale Caleb Calen Calib Calix Calixto Callen Callum Calob
  Calogero Calum Calvert Calvin Camarion Camaron Camden Camdon Cameron Camillo Camilo Camren Camron
  Can Canaan Candelario Candido Cannon Canon Canton Canyon Cardell Carl Carles Carleton Carlito
  Carlitos Carlo Carlos Carlous Carlson Carlton Carlus Carlyle Carmello Carmelo Carmine Carnell
  Carney Carrick Carson Carsten Carston Carter Cartez Carvel Carver Carvin Case Casen Cash Cashton
  Casimer Casimir Casimiro Cason Casper Caspian Cass Cassian Cassius Castiel Caston Catarino Cavan
  Cavin Cayde Cayden Caydin Caydon Cayetano Cayleb Caysen Cayson Ceasar Ceaser Cecil Cecilio Cedric
  Cedrick Celestino Celso Cephas Cephus Cesar Cesare Cesario Cezar Chace Chad Chadd Chadley Chadrick
  Chadwick Chael Chaim Chalmer Chalmers Champ Chance Chancellor Chancelor Chanse Chantz Chapman
  Charbel Charles Charls Charlton Chas Chase Chasen Chason Chaston Chaun Chauncey Chauncy Chavez
  Chavis Chayton Chaz Chazz Cheng Cheskel Chester Cheston Chet Chetan Chico Chip Chirag Chirstopher
  Chistopher Chrishawn Chrisopher Christ Christapher Christiaan Christian Christiano Christion
  Christipher Christo Christobal Christofer Christoffer Christoher Christohper Christop Christoper
  Christoph Christophe Christopher Christophor Christophr Christos Christpher Chrystian Chuck
  Chuckie Chucky Chukwuemeka Cian Ciaran Cicero Cillian Cipriano Cirilo Ciro Cisco Claiborne
  Clarance Clarence Clark Clarnce Claud Claude Claudio Claudius Clay Clayborn Clayton Clearance
  Clearence Clearnce Cleatus Clell Clem Clemens Clement Clemente Clemon Clenton Cleon Cleophas
  Cleophus Cletis Cletus Cleve Cleveland Cleven Clide Cliff Clifford Cliffton Clifton Cline Clint
  Clinton Clive Cloud Cloyd Clyde Cobe Cobey Coby Codey Cody Coen Cohen Colbert Colbey Colby Colden
  Cole Coleman Colen Coleson Coleton Colin Collier Collin Collis Colm Colman Colon Colonel Colsen
  Colson Colston Colt Coltan Colten Colter Coltin Colton Coltyn Columbus Colvin Colyn Comer Conall
  Conan Conard Conlan Conley Connar Connell Conner Connor Conor Conrad Conrado Constantine
  Constantino Constantinos Conway Cooper Corban Corben Corbett Corbin Cord Cordae Cordale Cordarius
  Cordaro Corde Cordel Cordell Cordero Corey Corky Cormac Cornel Cornelio Cornelious Cornelius
  Cornell Correy Cort Cortez Cortland Corvin Corwin Corwyn Cory Cosimo Cosme Cosmo Cotton Coulter
  Courtland Coy Craig Crawford Crayton Creed Creighton Cresencio Creston Crew Crispin Crist
  Cristhian Cristian Cristiano Cristo Cristobal Cristofer Cristopher Cristoval Croix Crosby Cross
  Cru Crue Cruze Cuauhtemoc Cullen Cuong Curran Curren Curry Curt Curtis Curtiss Curvin Cutler
  Cutter Cuyler Cy Cylas Cyle Cyler Cylus Cyril Cyrus Dace Dade Dadrian Daegan Daemon Daequan
  Daeshawn Daevion Daevon Dagan Dagoberto Daijon Daimon Dain Daiquan Daishawn Daivd Daivon Dajon
  Dajour Dajuan Dakarai Dakari Daksh Dal Dalan Dale Dalen Dalin Dallan Dallen Dallin Dallon Dalon
  Dalton Dalvin Daman Damar Damarco Damarcus Damario Damarion Damarius Damean Damein Dameion Damen
  Dameon Damian Damiano Damien Damin Damion Damir Damon Damond Damone Damontae Damonte Dan Dandre
  Dane Daneil Dangelo Danial Daniel Danilo Daniyal Danney Danniel Danny Danta Dantae Dante Danthony
  Danton Dantrell Dany Danzel Daquan Daquon Daran Darek Darel Darell Daren Dareon Darey Daric Darick
  Darik Darin Dario Darion Darious Darius Darl Darnel Darnell Darol Darold Daron Darran Darrel
  Darrell Darren Darrick Darrin Darrion Darris Darrius Darrol Darrold Darron Darrow Darry Darryl
  Darryle Darryll Darryn Darsh Darshan Dartagnan Darvin Darwin Darwyn Daryel Daryl Daryle Daryll
  Dasan Dasean Dash Dashaun Dashawn Dashel Dashiell Dashon Dashun Dason Dat Dathan Daulton Daunte
  Davante Davaughn Dave Daveion Daven Daveon Davey Davian David Davide Davidson Davien Davin Davion
  Davis Davon Davone Davonta Davontae Davontay Davonte Davy Dawan Dawayne Dawit Dawon Dawsen Dawson
  Dawud Dax Daxon Daxton Daylan Daylen Daylon Daymian Daymon Daymond Dayne Dayon Dayquan Dayron
  Dayshawn Dayson Dayton Dayvion Dayvon Deacon Deagan Deaglan Dean Deandrae Deandre Deangelo Deante
  Deanthony Dearl Deaundre Deavon Decarlo Decarlos Decker Declan Dedric Dedrick Deegan Deen Deepak
  Deforest Degan Deion Deiondre Dejaun Dejohn Dejon Dejuan Deklan Deklin Delano Delante Delbert
  Deleon Delfino Delford Delmar Delmas Delmer Delmont Delmus Delon Delonte Delos Delray Delroy
  Delton Delvin Delvon Delwin Delwyn Demar Demarco Demarcus Demario Demarion Demarius Demarko
  Demarkus Demarquis Demetre Demetri Demetrick Demetrio Demetrios Demetrious Demetrius Demetruis
  Demetrus Demian Demir Demitri Demitrius Demon Demond Demone Demont Demonta Demontae Demonte
  Demontre Dempsey Denard Denilson Denis Dennis Dennison Denny Deno Denton Denzel Denzell Denzil
  Deondre Deonta Deontae Deontay Deonte Deontre Dequan Derald Dereck Derek Derell Derian Deric
  Derick Derik Derion Derius Derk Dermot Deron Derral Derreck Derrek Derrel Derrell Derren Derric
  Derrick Derrik Derrill Derrin Derrion Derris Derrius Derron Derry Derryl Derwin Derwood Deryck
  Deryk Deryl Desean Deshaun Deshawn Deshon Deshun Desiderio Desmon Desmond Deston Destry Detric
  Detrick Dev Devansh Devante Devaughn Deveon Devere Devion Devlin Devonn Devonta Devontae Devontay
  Devonte Devron Dewain Dewaine Dewan Dewane Deward Dewayne Dewey Dewight Dewitt Dewon Dex Dexter
  Deyon Dezmon Dezmond Dhruv Diallo Diamonte Diandre Diangelo Diante Dick Dickey Dickie Dickson
  Dicky Didier Diego Diesel Dieter Dietrich Dijon Dilan Dillan Dillard Dillen Dillian Dillin Dillion
  Dillon Dilon Dimas Dimitri Dimitrios Dimitris Dimitrius Dimitry Dino Dion Diondre Dionicio
  Dionisio Diontae Dionte Dirk Dixon Dj Djuan Dmarco Dmarcus Dmari Dmario Dmarion Dmitri Dmitriy
  Dmitry Doc Dock Dodge Dolan Dolph Dolphus Dolton Domani Domanic Domanick Domenic Domenick Domenico
  Domingo Dominic Dominick Dominik Domonic Domonick Don Donaciano Donal Donald Donathan Donato
  Donavan Donaven Donavin Donavon Donavyn Dondre Donel Donivan Donley Donn Donnel Donnell Donnie
  Donnovan Donny Donold Donovan Donovin Donovon Donta Dontae Dontavious Dontavius Dontay Donte
  Dontez Dontre Dontrell Donzell Doran Dorien Dorion Dorman Doron Doroteo Dorrian Doug Douglas
  Douglass Dov Dovid Dow Doy Doyal Doyle Doyne Draco Drake Draven Dravin Drayden Drayton Dre Drequan
  Dreshawn Drevon Drew Drexel Dreyden Dryden Dshawn Duaine Duan Duane Duard Duc Dudley Duff Duffy
  Dugan Dujuan Duke Duncan Dupree Duran Durand Durell Duron Durrell Durward Durwin Durwood Dushawn
  Dustan Dusten Dustin Duston Dustyn Dutch Duval Duwayne Duy Dvonte Dwain Dwaine Dwane Dwayne Dwight
  Dwyane Dylan Dyland Dylen Dyllon Dylon Dyron Dyson Eamon Eamonn Ean Earl Earle Earley Earnest
  Earvin Eason Easten Eastin Easton Eathan Eben Ebenezer Eber Eberardo Ebrahim Ector Ed Edd Eddie
  Eddy Edel Edelmiro Eder Edgar Edgard Edgardo Edilberto Edin Edison Edmon Edmond Edmund Edmundo
  Edouard Edric Edrick Edsel Edson Eduard Eduardo Edvin Edward Edwardo Edwin Edwyn Eesa Efraim
  Efrain Efrem Efren Egan Egbert Ehab Ehren Eian Eiden Einar Eion Eitan Eithan Eladio Elam Elazar
  Elbert Elbridge Elden Elder Eldin Eldon Eldred Eldridge Eleazar Eleno Eleuterio Elex Elgin Eli
  Eliab Eliam Elian Elias Eliazar Eliel Eliezer Eligah Eligh Eligio Elihu Elija Elijah Elijha
  Elijiah Elijio Elimelech Elio Eliot Eliott Eliseo Eliu Eliud Eliyahu Ellijah Elliot Elliott
  Ellsworth Ellwood Elmer Elmo Elmon Elmore Eloy Elpidio Elroy Elson Elston Elsworth Elton Elvin
  Elvis Elwin Elwood Elwyn Elyas Elyjah Elzie Emad Emanual Emanuel Emarion Emeka Emerick Emil Emile
  Emiliano Emilio Emillio Emir Emitt Emmanual Emmanuel Emmet Emmett Emmette Emmit Emmitt Emre Ender
  Endy Enmanuel Ennis Enoc Enoch Enos Enrico Enrigue Enrique Enrrique Enzo Eoin Ephraim Ephriam
  Epifanio Erasmo Erek Eriberto Eric Erich Erick Erickson Ericson Erik Eriq Erle Erling Erman Ernest
  Ernesto Ernie Ernst Erol Eros Errick Errol Erroll Erron Erskin Erskine Ervin Erving Erwin Eryk
  Esai Esaias Esau Esdras Esequiel Esgar Eshaan Eshan Espen Esteban Estevan Esteven Estil Estill
  Estle Eston Ethan Ethaniel Ethen Ethyn Etienne Euel Euell Eugene Eugenio Eulalio Eulas Eulis
  Eulogio Eusebio Eustace Evan Evander Evangelos Evans Evaristo Evelio Even Everardo Everet Everett
  Everette Everitt Evert Everton Evertt Ewald Ewan Ewell Ewing Exavier Eyad Eyan Eythan Ezekial
  Ezekiel Ezell Ezequiel Ezio Ezra Ezriel Ezzard Fabian Fabien Fabio Fabrice Fabricio Fabrizio Fadi
  Fahad Faheem Fahim Faisal Faiz Faizan Faraz Fareed Fares Farhan Farid Faris Farley Faron Farrel
  Farrell Faustino Fausto Favian Favio Federico Feliciano Felipe Felix Felton Fenton Feras Ferdinand
  Fergus Ferman Fermin Fernand Fernando Ferrell Ferris Fidel Fidencio Fielding Filbert Filemon
  Filiberto Filip Filippo Finian Finis Finn Finneas Finnegan Finnian Finnick Finnigan Fionn Firas
  Fischer Fisher Fitzgerald Flavio Fleming Fletcher Flint Florencio Florentino Florian Floyd Flynn
  Ford Forest Forrest Fortino Fortunato Foster Fox Francesco Francis Francisco Franciso Franco
  Francois Frank Franklin Franklyn Franky Fransico Fransisco Frantz Franz Fraser Frazier Fred
  Freddrick Freddy Frederic Frederich Frederick Frederico Frederik Fredi Fredie Fredric Fredrick
  Fredy Freeman French Friedrich Fritz Froilan Froylan Fuad Fulton Furman Fynn Gabe Gaberial
  Gaberiel Gabino Gable Gabriel Gadiel Gael Gaetano Gage Gaige Gaines Gaither Galen Galvin Gamal
  Gamaliel Gannon Garald Garcia Gardner Garen Garet Gareth Garett Garey Garfield Garin Garion
  Garland Garner Garold Garon Garren Garret Garreth Garrett Garrick Garrin Garrison Garron Garry
  Garth Garvin Gary Gaspar Gasper Gaston Gatlin Gauge Gaurav Gautam Gavan Gaven Gavin Gavino Gavon
  Gavriel Gavyn Gaylan Gayland Gaylon Gaylord Gearld Geary Gehrig Genaro Gene General Gennaro Geno
  Geo Geoff Geoffery Geoffrey Geoffry Geordan Georg George Georges Georgio Georgios Geovani Geovanni
  Geovanny Geovany Gerad Gerald Geraldo Gerard Gerardo Geremiah Geremy Gergory Gerhard Gerhardt
  Germain German Geroge Gerold Gerome Geronimo Gerrard Gerrell Gerren Gerrick Gerrit Gerrod Gershon
  Gerson Gery Giacomo Gian Giancarlo Giancarlos Gianfranco Gianluca Gianmarco Gibran Gibson Gideon
  Gifford Gil Gilbert Gilberto Gildardo Giles Gilford Gill Gillermo Gillis Gilman Gilmer Gilmore
  Gino Gio Gionni Giorgio Giovani Giovanni Giovannie Giovanny Giovany Giovonni Girard Giuliano
  Giulio Giuseppe Glade Gleen Glen Glendon Glenford Glenn Glennon Glenwood Glover Glyn Glynn Godfrey
  Godwin Gonzalo Gordan Gorden Gordon Gorge Gorman Grabiel Graden Grady Graeme Graeson Grafton
  Graham Grahm Graig Granger Grant Granville Gray Grayden Graydon Grayling Grayson Green Greg
  Gregary Gregery Gregg Greggory Gregor Gregorio Gregory Greysen Greyson Griffen Griffin Griffith
  Grover Gryffin Gryphon Guido Guilford Guilherme Guillermo Guiseppe Gunnar Gunner Gunther Gurney
  Gus Guss Gust Gustabo Gustav Gustave Gustavo Guthrie Guy Gyasi Habib Hadden Haddon Haden Hadi
  Hadrian Hagan Hagen Hai Haider Haig Hakeem Hakim Hal Halbert Hale Hall Hamad Hamed Hamid Hamilton
  Hammad Hamp Hampton Hamza Hamzah Haneef Hanif Hank Hannibal Hans Hansel Hansen Hansford Hanson Hao
  Harald Harden Hardie Hardin Harding Hardy Hari Haris Harl Harlan Harland Harlen Harlin Harlon
  Harman Harmon Harold Haroon Harrel Harrell Harris Harrison Harrold Harry Harsh Hart Hartwell Harun
  Harvard Harvey Harvie Harvy Hasaan Hasan Hasani Haseeb Hashim Haskel Haskell Hassan Hassel Hawk
  Hawkins Haydon Hayes Haynes Hays Hayward Haywood Hazael Haze Hazen Haziel Heath Heber Hebert
  Hector Heinrich Heinz Heith Helmut Henderson Hendrick Hendrik Hendrix Henery Henrik Henrique
  Henrry Henry Herald Herb Herbert Herbie Herby Hercules Heriberto Herman Hermann Hermes Hermilo
  Herminio Hermon Hernan Hernando Herold Heron Herschel Herschell Hersh Hershal Hershel Hershell
  Hershy Herson Herve Hervey Heston Hewitt Heyward Hezekiah Hideo Hieu Higinio Hilario Hilbert
  Hillard Hillel Hilliard Hilton Hinton Hipolito Hiram Hiro Hiroshi Hisham Hoang Hobart Hobert Hogan
  Hoke Holden Holdyn Holmes Holt Holton Homar Homer Homero Hoover Horace Horacio Horatio Horton
  Hosea Hosie Houston Howard Howell Howie Hoy Hoyle Hoyt Hubbard Hubert Huck Hudson Huey Hugh Hughes
  Hughie Hugo Hulen Hulon Humberto Humphrey Humza Hung Hunter Hurbert Hurley Hurshel Hussain Hussein
  Huston Hutson Huxley Huy Hyman Hyrum Iain Ian Iann Iban Ibn Ibraheem Ibrahim Ibrahima Idan Idris
  Ignacio Ignatius Ignazio Igor Ihsan Ikaika Ike Ikechukwu Ikenna Iker Ilan Ilias Ilijah Ilyas Imad
  Imanol Immanuel Imran Inocencio Ioannis Ira Irby Irfan Irven Irvin Irvine Irving Irwin Isaac Isaah
  Isaak Isac Isacc Isadore Isael Isai Isaia Isaiah Isaias Isaih Isaiha Isak Isamu Isayah Ishaan
  Ishan Ishaq Ishmael Isiah Isidore Isidoro Isidro Ismael Ismail Isom Israel Isreal Isrrael Issac
  Issaiah Issak Issiah Itai Italo Ivaan Ivan Ivar Iven Iver Iverson Ivin Ivo Ivor Izaac Izaak Izac
  Izael Izaiah Izak Izan Izaya Izayah Izell Iziah Izik Izrael Jaasiel Jabar Jabari Jabbar Jabez
  Jabin Jabriel Jabril Jac Jacari Jaccob Jace Jacek Jacen Jaceon Jachin Jaciel Jacinto Jack Jackey
  Jacksen Jackson Jacob Jacobe Jacobi Jacobie Jacobo Jacoby Jacolby Jacorey Jacori Jacorian Jacory
  Jacquan Jacques Jacquez Jad Jadarius Jadiel Jadon Jadrian Jaedon Jaeger Jaelon Jaeson Jaevon Jafar
  Jafet Jager Jagger Jahan Jahaziel Jahdiel Jaheem Jaheim Jahi Jahiem Jahir Jahleel Jahlil Jahmal
  Jahmar Jahmari Jahmel Jahmere Jahmir Jahsiah Jahsir Jahvon Jahziel Jaiceon Jaidon Jaiquan Jair
  Jaire Jairo Jairus Jaison Jaivon Jajuan Jakai Jakari Jake Jakeb Jakeem Jakhari Jakhi Jakie Jakob
  Jakobe Jakobi Jakobie Jakoby Jakori Jakson Jakub Jalal Jalan Jaleel Jalen Jalil Jalon Jamaal
  Jamaar Jamael Jamahl Jamaine Jamal Jamale Jamall Jamar Jamarcus Jamare Jamaree Jamari Jamarian
  Jamario Jamarion Jamarious Jamarius Jamarkus Jamarr Jamarri Jamaul Jamauri Jameel Jameer Jameir
  Jamel Jamell Jamen Jamere Jamerson James Jameson Jamez Jamian Jamichael Jamiel Jamien Jamier
  Jamieson Jamil Jamin Jamir Jamire Jamison Jamon Jamond Jamonte Jancarlo Jancarlos Janson Jantzen
  Japheth Jaquan Jaquarius Jaquavion Jaquavious Jaquez Jaquon Jarad Jared Jarek Jarel Jarell Jaren
  Jaret Jareth Jarett Jarid Jariel Jarin Jarius Jarod Jarold Jarom Jaron Jarrad Jarred Jarrel
  Jarrell Jarren Jarret Jarrett Jarrid Jarrin Jarrod Jarron Jarryd Jarvis Jaryd Jasai Jase Jasean
  Jasen Jashaun Jashawn Jashon Jashua Jasiah Jasiel Jasir Jason Jasper Jassiel Jasson Jatavious
  Jathan Jaun Javan Javante Javar Javari Javarious Javaris Javarius Javaughn Javell Javen Javeon
  Javian Javien Javier Javin Javion Javis Javon Javone Javonta Javontae Javonte Jawad Jawan Jawaun
  Jawon Jawuan Jax Jaxen Jaxin Jaxon Jaxsen Jaxson Jaxston Jaxton Jaxtyn Jaxx Jaxxon Jay Jayce
  Jaycen Jayceon Jaycion Jaycob Jayden Jaydon Jaykob Jaylon Jaymar Jaymes Jaymeson Jaymin Jayon
  Jayquan Jayren Jayro Jayron Jayse Jaysean Jaysen Jayshaun Jayshawn Jayshon Jayson Jaythan Jayton
  Jayven Jayveon Jayvian Jayvien Jayvin Jayvion Jayvon Jayvyn Jaziel Jb Jc Jd Jeancarlo Jeancarlos
  Jeanluc Jeanpaul Jeanpierre Jearl Jearld Jeb Jebediah Jed Jedadiah Jedd Jedediah Jediah Jedidiah
  Jeevan Jeff Jefferey Jefferson Jeffery Jeffory Jeffrey Jeffrie Jeffry Jefrey Jehu Jemal Jemar
  Jemel Jenaro Jencarlos Jenner Jennings Jens Jenson Jeovanni Jeovany Jerad Jeral Jerald Jerame
  Jeramey Jeramiah Jeramie Jeramy Jeran Jerard Jerardo Jered Jerek Jerel Jerell Jeremaih Jereme
  Jeremey Jeremi Jeremia Jeremiah Jeremias Jeremie Jeremih Jeremy Jeremyah Jeric Jericho Jerick
  Jerico Jerid Jeriel Jerimiah Jerimy Jerin Jermain Jermaine Jermal Jerman Jermane Jermel Jermell
  Jermey Jermiah Jermichael Jermon Jermy Jerod Jerold Jerome Jeromey Jeromie Jeromy Jeron Jerone
  Jeronimo Jerrad Jerrald Jerred Jerrel Jerrell Jerremy Jerren Jerret Jerrett Jerrick Jerrid Jerrin
  Jerrod Jerrold Jerron Jerry Jerson Jervon Jeshua Jess Jesse Jessejames Jessup Jestin Jeston Jesus
  Jet Jeter Jethro Jett Jevin Jevon Jevonte Jeyden Jeyson Jeziah Jhett Jhon Jhonatan Jhonathan
  Jhonny Jhovany Jian Jibreel Jibril Jihad Jiles Jim Jimmey Jimmy Jionni Jiovani Jiovanni Jiovanny
  Jiraiya Jj Joab Joachim Joah Joanthan Joao Joaquim Joaquin Job Jobe Joby Jock Joe Joel Joeseph
  Joesiah Joesph Joh Johan Johannes Johathan John Johnanthony Johnatan Johnathan Johnathen Johnathon
  Johncarlos Johndavid Johney Johnhenry Johnluke Johnmark Johnmichael Johnney Johnny Johnpatrick
  Johnpaul Johnson Johnston Johnthan Johnthomas Johny Jomar Jon Jonael Jonah Jonas Jonatan Jonathan
  Jonathen Jonathon Jones Joniel Jonmichael Jonn Jonnathan Jonny Jonothan Jonpaul Jontavious Jonthan
  Joon Jordany Jordi Jordy Jorel Jorell Jorge Jorgen Jorje Jose Joseangel Joseantonio Josedejesus
  Josef Joselito Joseluis Josemanuel Josemaria Josemiguel Joseph Josephus Josh Josha Joshawa Joshua
  Joshuah Joshue Joshwa Josiah Josias Josiyah Josmar Jospeh Jossue Jostin Josua Josue Jotham Jousha
  Jovani Jovanni Jovanny Jovante Jovany Jowell Jozef Joziah Jquan Jr Jt Juan Juancarlos Juandiego
  Juanito Juanjose Juanmanuel Juanpablo Juaquin Jubal Jud Judah Judas Judd Jude Judge Judson Juelz
  Jujuan Julian Juliano Julien Julio Juliocesar Julious Julius Juluis Jun Junaid Junior Junious
  Junius Justan Justen Justin Justino Justo Juston Justus Justyn Juvenal Juventino Juwan Jvon Kaan
  Kabir Kace Kacen Kacper Kadan Kadarius Kade Kadeem Kaden Kadin Kadon Kaeden Kaedon Kael Kaeleb
  Kaeson Kage Kagen Kahari Kahlil Kaidan Kaiden Kaidon Kail Kaileb Kailer Kain Kainalu Kainan Kaine
  Kainen Kainoa Kaipo Kairo Kaisen Kaiser Kaison Kaito Kaius Kaizen Kaizer Kaj Kajuan Kal Kalab Kale
  Kaleb Kaleel Kalel Kalem Kaleo Kalib Kalil Kalman Kalob Kalon Kalub Kalvin Kamal Kamar Kamarion
  Kamau Kamden Kamdon Kamel Kamran Kamron Kanaan Kanan Kane Kanen Kannon Kanoa Kanye Kanyon Karam
  Karas Kareem Karim Karl Karlo Karlos Karlton Karmello Karmelo Karriem Karsten Karston Karthik
  Kartik Kase Kaseem Kasen Kash Kashawn Kashif Kashton Kasim Kason Kasper Kassius Kato Katrell Kavan
  Kaven Kavi Kavin Kavion Kavon Kawan Kawika Kaycen Kaydon Kayleb Kayne Kayson Kayvon Kaz Kazuo
  Keagen Kean Keanan Keandre Keane Keanu Keaton Kedar Kedric Kedrick Kee Keefe Keegan Keelan Keenan
  Keene Keenen Keenon Keeton Keevin Kegan Keifer Keilan Keion Keir Keiron Keishawn Keith Keithan
  Keithen Keivon Kejuan Kekoa Kelan Keldon Keldrick Kellan Kellen Kelson Kelton Kelvin Kemar
  Kemarion Kemon Kemp Kemuel Ken Kenai Kenan Kenard Kendale Kendarius Kenderick Kendon Kendrell
  Kendric Kendrick Kendrix Keneth Keng Kenith Kenji Kenn Kennan Kennard Kenneth Kenney Kennieth
  Kennith Kennon Kennth Kenny Keno Kenon Kenric Kenrick Kent Kenta Kentavious Kento Kenton Kentrell
  Kenyan Kenyon Kenzo Keoki Keola Keon Keondre Keone Keoni Keontae Keonte Kerem Kermit Kern Keron
  Kerrick Kervin Kerwin Kesean Keshaun Keshav Keshawn Keshon Keshun Keston Kevan Keven Kevin Kevion
  Kevon Kevonte Keyan Keylan Keylon Keyon Keyontae Keyonte Keyshaun Keyshawn Keyton Keyvon Khairi
  Khaleb Khaled Khaleel Khalid Khalif Khalil Khaliq Khang Khary Khayden Khiry Khoa Khoi Khristopher
  Khyree Kiaan Kian Kidus Kiefer Kiel Kien Kier Kieron Kieth Kile Kilian Killian Kimball Kimo King
  Kingsten Kingston Kinnick Kion Kip Kipp Kipton Kiptyn Kirk Kirkland Kirt Kishan Kiyan Kiyon
  Kiyoshi Klaus Klay Klayton Klint Klinton Knight Knowledge Knox Knute Koa Kobe Kobey Koby Koda
  Kodey Kodiak Kody Koen Kofi Kohen Kohl Koji Kolbe Kolby Kole Kolin Kollin Kolson Kolt Kolten
  Kolter Koltin Kolton Koltyn Kong Konner Konnor Konrad Konstantin Konstantinos Kooper Koran Korban
  Korben Korbin Kord Kordell Kort Kortez Kory Koty Kou Koy Kraig Kramer Kreed Kreg Krew Krish
  Krishiv Kristofer Kristoff Kristoffer Kristofor Kristopher Kross Krue Kruz Krystopher Krzysztof
  Kullen Kunal Kurt Kurtis Kush Kushal Kutter Kwabena Kwaku Kwame Kwan Kwasi Kwesi Ky Kyaire Kyan
  Kyden Kye Kyjuan Kyland Kyle Kyler Kylian Kylo Kylon Kylor Kyng Kyon Kyran Kyre Kyrell Kyren Kyrin
  Kyro Kyron Kysen Kyshawn Kyson Kyzer Laban Labron Lachlan Ladainian Ladarious Ladarius Ladarrius
  Ladd Laddie Laderrick Lafayette Lafe Lain Laird Laith Lakeith Lakendrick Lalo Lamar Lamarcus
  Lamario Lamarion Lamark Lamarr Lambert Lamon Lamond Lamont Lamonte Lance Lancelot Landan Landen
  Lander Landin Landon Lane Lang Langdon Langston Lanny Lansing Lantz Laquan Larence Larenz Larenzo
  Larnell Laron Laroy Larry Lars Larson Lary Laszlo Lateef Latham Lathan Latroy Laurance Laurence
  Laurent Lauro Lavar Lavell Lavonte Lawayne Lawerance Lawerence Lawernce Lawrance Lawrence Lawson
  Lawton Lawyer Layden Laymon Layth Layton Lazar Lazaro Lazarus Lazer Leamon Leander Leandre
  Leandrew Leandro Leanord Lebron Ledarius Ledell Ledger Leelan Leeland Leeroy Leevi Legend Legrand
  Lehman Leif Leiland Lelan Leland Lem Leman Lemar Lemont Lemuel Len Lenard Lendell Lendon Lenin
  Lenn Lennard Lenny Leno Lenoard Lenon Lenord Lenton Lenwood Leo Leobardo Leodis Leon Leonard
  Leonardo Leoncio Leondre Leonel Leonidas Leonides Leopold Leopoldo Leotis Leron Lerone Leroy Les
  Lestat Lester Lev Levan Levar Levell Levert Levester Levi Leviathan Levie Levin Leviticus Levon
  Levy Lew Lewie Lewis Lex Liam Liborio Librado Liem Lige Lilburn Lincoln Lindbergh Lindon Linford
  Link Linkin Lino Linton Linus Linwood Lionel Lionell Lipa Lisandro Lisle Liston Livingston
  Lizandro Llewellyn Lleyton Lloyd Lochlan Locke Lofton Logan Loki Lon Londell Lonell Long Lonnell
  Lonnie Lonny Lonzell Lonzie Lonzo Lord Lorence Lorenz Lorenzo Loreto Loring Lorn Lorne Louden
  Louie Louis Loukas Lowell Lowry Loyal Loyd Loyde Luc Luca Lucas Lucian Luciano Lucien Lucio
  Lucious Lucius Lucus Ludwig Luigi Luis Luisangel Luiz Luka Lukas Lukasz Luke Lukus Luqman Luster
  Luther Lyam Lydell Lyle Lyman Lyndon Lynwood Lyon Lysander Maalik Maaz Mac Macario Macarthur Mace
  Macen Maceo Mack Mackey Macklin Macon Maddax Maddex Maddox Maddux Madhav Magdaleno Magdiel Magnus
  Mahad Mahdi Maher Mahir Mahki Mahlon Mahmoud Majd Majid Major Makai Makaio Makel Makhai Makhi
  Makoa Makoto Maksim Malachai Malachi Malachy Malakai Malakhi Malaki Malakye Malcolm Malcom Male
  Maleek Malek Malichi Malick Maliek Malik Malikai Maliki Maliq Malique Malvin Mamadou Manasseh
  Manav Mandel Manford Manfred Manish Manley Manly Manning Mannix Manny Manolo Manson Manu Manual
  Manuel Marc Marcanthony Marcel Marcelino Marcello Marcellous Marcellus Marcelo Marchello Marcial
  Marciano Marcin Marck Marco Marcoantonio Marcos Marcus Marek Margarito Mariano Marino Mario Marius
  Mark Markanthony Markeese Markeith Markel Markell Markese Markham Markis Marko Markos Markus
  Marlan Marland Marlin Marlon Marquan Marquavious Marquel Marquell Marques Marquese Marquez
  Marquice Marquies Marquis Marquise Marqus Mars Marshal Marshall Marshaun Marshawn Marshel Marshon
  Mart Martavious Martavius Martel Martell Marten Martez Martin Martinez Martino Martrell Martyn
  Marven Marvin Marwan Masao Masen Mason Massimo Mat Matan Mateen Mateo Mateus Mateusz Matheo
  Matheus Mathew Mathias Mathieu Mathis Matias Matix Matt Matteo Mattew Matthew Matthews Matthias
  Matthieu Mattias Mattox Maurice Mauricio Maurilio Maurizio Mauro Maury Maverick Maverik Mavrick
  Max Maxfield Maxim Maxime Maximilian Maximiliano Maximillian Maximilliano Maximillion Maximino
  Maximo Maximos Maximus Maxon Maxson Maxton Maxwell Maxx Mayer Maynard Maynor Mazen Mazin Mcarthur
  Mccoy Mcdonald Meade Medford Mehdi Mehki Mehmet Meir Mekai Mekhai Mekhi Melbourne Melchor Melecio
  Melford Melik Melton Melven Melville Melvin Melvyn Menachem Mendel Meng Menno Merl Merlin Merrick
  Mert Merton Mervin Mervyn Merwin Merwyn Meshach Messiah Meyer Micael Micahel Michae Michael
  Michaelangelo Michaelanthony Michaell Michail Michale Micheal Michelangelo Michial Michiel Mick
  Mickael Mickeal Mickel Migel Miguel Miguelangel Mihir Mikael Mikai Mikail Mike Mikeal Mikel Mikey
  Mikhael Mikhail Mikkel Mikko Milburn Miles Milford Millard Mills Milo Milton Minor Minoru Miquel
  Mir Misael Missael Mister Mitch Mitchel Mitchell Mizael Modesto Mohamad Mohamed Mohammad Mohammed
  Mohit Moise Moises Moishe Monico Mont Montae Montavious Monte Montel Montell Montgomery Montreal
  Montrel Montrell Montrez Monty Moody Mordecai Mordechai Morey Morley Morrell Morris Morrison
  Mortimer Morton Mose Moses Moshe Mosiah Mostafa Mouhamed Moussa Muhamed Muhammad Muhammed Munir
  Murad Murray Murry Musa Musab Mustafa Mustapha Myer Myers Myles Mylo Mynor Myron Naaman Nabeel
  Nabil Nachman Nadav Nadeem Nader Nadir Naeem Nael Nafis Naftali Naftuli Nahom Nahshon Nahum Naim
  Nainoa Naji Nakoa Nam Naman Namir Namon Napoleon Naquan Narciso Narek Nasario Naseer Nash Nashawn
  Nasir Nason Nasser Nassir Natan Natanael Nataniel Nate Nathan Nathanael Nathaneal Nathaneil
  Nathanel Nathanial Nathaniel Nathen Nathon Naveed Navid Navin Nayan Naythan Nazar Nazario Nazier
  Nazir Neal Neale Ned Neel Neev Nehemiah Nehemias Neiko Neil Neill Nello Nels Nelson Neo Nephi
  Nestor Nevan Neville Nevin Newell Newman Newt Newton Neymar Niall Niam Nicanor Nicco Niccolo
  Nichalos Nicholai Nicholas Nicholaus Nicholes Nicholis Nicholos Nichols Nicholus Nick Nickalas
  Nickalus Nicklas Nicklaus Nickolai Nickolas Nickolaus Nickolus Nico Nicodemus Nicolai Nicolas
  Nicolaus Nicoli Nicolo Niel Niels Nigel Nikhil Nikko Nikkolas Niklas Niklaus Niko Nikolai Nikolaos
  Nikolas Nikolaus Nikoli Nikos Nile Niles Nils Nino Nirav Nishant Nitin Nixon Nnamdi Noah Noam
  Noble Noe Nolan Noland Nolberto Nolen Nomar Norbert Norberto Norm Norman Normand Norris Norton
  Norval Norvel Norvell Norvin Norwood Nosson Nunzio Nygel Nyle Nyles Obadiah Obed Obert Obie Obinna
  Obrian Ociel Octavian Octaviano Octavio Octavious Octavius Oden Odin Odis Odus Ogden Okey Olaf
  Olajuwon Olan Olando Olden Ole Olen Olin Oliver Olivier Om Omar Omari Omarion Omarr Omer Omero
  Omid Omri Oneal Oneil Onesimo Ontario Oracio Oral Oran Orbie Orel Oren Orien Orin Orion Orlan
  Orland Orlando Orlin Orlo Orman Orren Orrin Orris Orson Orval Orvel Orvil Orville Orvin Orvis
  Oryan Osama Osbaldo Osborne Oscar Oshea Osiel Oskar Osman Osmar Osmin Osvaldo Oswald Oswaldo
  Othello Othniel Otho Otis Otoniel Ottis Otto Oumar Ousmane Ovid Ovidio Owen Owens Owyn Oz Ozias
  Oziel Ozzy Pablo Pace Padraic Padraig Panagiotis Paolo Park Parke Parks Parley Parnell Parry Parsa
  Parth Pascal Paschal Pascual Pasqual Pasquale Patric Patricio Patrick Patrik Patryk Patterson
  Patton Paul Paulino Paulo Pavan Pavel Pawel Pax Paxton Payne Pearce Pearson Peder Pedro Penn
  Percell Percival Percy Perez Perfecto Perley Pernell Perry Perseus Pervis Petar Pete Peter
  Peterson Petros Pharaoh Pharoah Pheng Phi Phil Philbert Philemon Philip Philipp Philippe Phill
  Phillip Phillipe Phillips Phineas Phong Pierce Piero Pierre Pierson Pieter Pietro Pinchas Pinchus
  Pink Piotr Placido Pleas Polo Porfirio Porter Powell Pranav Pranay Pratik Prem Prentice Prentis
  Prentiss Prescott Presten Prestin Preston Price Primitivo Primo Prince Princeton Pryce Purcell
  Purnell Purvis Qasim Quade Quadir Quaid Quamir Quan Quang Quantavious Quantez Quantrell Quashawn
  Quavon Quenten Quentin Quenton Quest Quince Quindarius Quint Quintavious Quintavius Quinten
  Quintez Quintin Quinton Quintrell Quintus Quoc Quran Race Radames Radford Radley Raeford Raekwon
  Raequan Rafael Rafe Rafeal Raffaele Raffi Rafi Raghav Raheem Raheen Raheim Rahiem Rahil Rahim
  Rahman Rahmel Rahmir Rahsaan Rahul Raiden Raiford Rainer Rainier Raj Rajan Rajeev Rajesh Rajiv
  Rajon Rakan Rakeem Rakesh Rakim Ralph Ralphael Ralston Ram Ramel Rami Ramin Ramir Ramiro Ramon
  Ramond Ramone Ramses Ramy Ramzi Rance Rand Randal Randale Randall Randel Randell Randle Randol
  Randolf Randolph Randon Randy Ranger Ransom Raoul Raphael Rapheal Raquan Rasean Rashaad Rashaan
  Rashad Rashan Rashard Rashaud Rashaun Rashed Rasheed Rasheem Rasheen Rashid Rashod Rashon Rashun
  Raudel Raul Ravi Ray Rayburn Rayce Rayden Rayfield Rayford Rayhan Raylan Rayland Raylon Raymon
  Raymond Raymone Raymund Raymundo Raynaldo Raynard Raynold Raynor Rayon Rayquan Raysean Rayshaun
  Rayshawn Rayshon Rayvon Rayyan Raziel Recardo Rece Reco Redmond Reed Reef Reeves Reggie Reginal
  Reginald Regino Reginold Regis Rehan Reid Reinaldo Reinhold Remigio Remo Remus Renald Renaldo
  Renard Renardo Renato Rendell Reno Renwick Renzo Reo Reshawn Reuben Reubin Reuel Reuven Revan Rex
  Rexford Rey Reyansh Reyes Reyli Reymond Reymundo Reynaldo Reynard Reynold Reynolds Reza Rhett
  Rhodes Rhys Riaan Ric Ricard Ricardo Riccardo Ricco Rich Richard Richardo Richardson Richey Richie
  Richmond Richrd Richy Rick Rickard Rickey Rickie Ricky Rico Riddick Rider Ridge Ridwan Rigel
  Riggin Riggs Rigo Rigoberto Riker Rinaldo Rishaan Rishab Rishabh Rishi Ritchie Rithvik Rito Ritvik
  Rizwan Rj Roan Roark Rob Robb Robbert Robby Robel Rober Robert Roberto Robertson Robet Robinson
  Roby Rocco Rochester Rock Rockey Rockford Rockie Rockwell Rocky Rod Rodd Roddrick Roddy Rodell
  Roderic Roderick Rodger Rodgers Rodman Rodney Rodolfo Rodric Rodrick Rodrigo Rodriguez Rodriquez
  Roel Roen Rogan Rogelio Roger Rogerio Rogers Rohan Rohit Rohn Rojelio Rolan Roland Rolando Rolf
  Rolfe Rolla Rolland Rollie Rollin Rollo Romain Roman Romario Rome Romel Romell Romello Romelo
  Romeo Romero Rommel Rommie Romulo Ron Ronak Ronal Ronald Ronaldo Ronan Rondal Rondale Rondall
  Rondel Rondell Rondy Ronel Ronen Roney Ronin Ronn Ronnald Ronnell Ronney Ronnie Ronny Ronold Rony
  Roosevelt Roper Roque Rosalio Rosco Roscoe Rosendo Rosevelt Roshan Ross Roswell Rowdy Rowland Roy
  Royce Royden Ruben Rubin Ruddy Rudolf Rudolfo Rudolph Rudra Rudy Rueben Ruel Ruffin Ruffus Rufino
  Rufus Ruger Rui Rulon Rumaldo Rupert Ruperto Rush Rushil Ruslan Russ Russel Russell Rustin Ruston
  Rusty Rutherford Ruvim Ryan Ryatt Ryden Ryder Ryken Ryker Ryland Ryne Ryo Ryon Ryu Saad Sabas
  Sabastian Sabian Sabin Sabino Sabir Sachin Sadiq Saeed Safwan Sagar Sahib Sahil Sahir Said Saif
  Saint Sajid Saketh Sal Salbador Saleem Saleh Salih Salim Salman Salomon Salvador Salvadore
  Salvator Salvatore Samad Samarth Sameer Samer Sameul Samir Sammuel Sammy Sampson Samson Samual
  Samuel Samy Sanchez Sander Sanders Sandor Sandro Sanford Sang Sanjay Sanjeev Santiago Santino
  Santo Santonio Saquan Sarkis Satchel Sathvik Saturnino Saul Saulo Saverio Savino Savion Savon
  Saxon Saxton Sayed Scot Scott Scotty Seamus Sean Seanmichael Seann Sebastain Sebastian Sebastiano
  Sebastien Sebastion Sedric Sedrick Seferino Seiji Sekou Seldon Selim Selvin Selwyn Serafin Serge
  Sergey Sergio Serjio Servando Sesar Seth Sevastian Severiano Severin Severo Seymour Shaan Shad
  Shadrach Shadrick Shaheed Shaheem Shahid Shain Shakeem Shakim Shakir Shakur Shamar Shamus Shane
  Shant Shaquille Shareef Sharif Shariff Sharod Sharrod Shaul Shaun Shaurya Shaw Shawn Shayaan
  Shayan Shayn Sheamus Shean Shedrick Sheldon Shelton Shem Shemar Shepard Shepherd Sheppard Sherard
  Sherman Sherod Sherrod Sherwin Sherwood Shigeru Shimon Shiv Shivam Shloime Shlok Shlome Shlomo
  Shmiel Shmuel Shneur Sho Sholom Shomari Shon Shraga Shrey Shreyas Shulem Shun Shyam Shyheim Sid
  Siddhant Siddharth Siddhartha Sidharth Siegfried Sigifredo Sigmund Sigurd Silas Silvano Silverio
  Silvester Silvestre Silvio Sim Simeon Simmie Simon Simpson Sione Sir Siraj Sire Sixto Skip Skipper
  Slade Slate Slater Smith Socrates Soham Sohan Sohum Soloman Solomon Solon Son Sonny Soren Sotero
  Spence Spencer Spiro Spiros Spurgeon Srikar Sriram Stafford Stan Stanford Stanislaus Stanley
  Stanly Stanton Stavros Steel Steele Stefan Stefano Stefanos Stefen Steffan Steffen Steffon Stefon
  Stellan Stephan Stephano Stephen Stephon Stephone Sterlin Sterling Stetson Stevan Steve Steven
  Stevens Stevenson Stevin Stevon Steward Stewart Stiles Stirling Stockton Stone Stonewall Stoney
  Stratton Stryder Stryker Stuart Styles Subhan Sulaiman Sulayman Suleiman Sullivan Sultan Sumner
  Sunil Suraj Sven Sy Syed Sylar Sylas Syler Sylis Sylus Sylvan Sylvester Symon Syrus Tab Tabari
  Taber Tabias Tad Tadashi Tadd Tadeo Taevion Taevon Tafari Taft Tage Taggart Taha Tahir Tahj Taiden
  Tait Taiwan Taj Tajh Tajuan Takashi Takeo Takeshi Takoda Takumi Talal Talan Talbert Talbot Talen
  Talha Talib Tallen Tallon Talmadge Talmage Talon Tamarcus Tamarion Tamer Tamir Tan Taner Tanner
  Taquan Taras Tarek Tarell Tarence Tarik Tariq Taron Tarrance Tarrell Tarrence Tarron Tarun Tarus
  Tarvis Tashaun Tate Taten Taurean Taurus Tavares Tavaris Tavarius Tavarus Taven Taveon Tavian
  Tavin Tavion Tavis Tavish Tavon Tavoris Tayden Taye Tayon Tayshaun Tayshawn Tayson Tayton Tayven
  Tayveon Tayvion Tayvon Taz Teague Ted Tedd Teddy Tedrick Tej Tejas Telly Telvin Teo Teodoro
  Teofilo Teon Tequan Terance Terell Terence Termaine Teron Terral Terrance Terrel Terrell Terrelle
  Terrence Terrick Terrion Terron Tevin Tevis Tevita Tevon Tex Thad Thaddaeus Thaddeus Thaddius
  Thadeus Thadius Thane Thang Thatcher Thayer Thayne Theadore Thedore Thelbert Theodis Theodor
  Theodore Theodoros Theophilus Theotis Therman Thermon Theron Thiago Thien Thierry Thimothy Thom
  Thomas Thompson Thor Thorin Thorne Thornton Thunder Thurman Thurmon Thurmond Thurston Tiago
  Tiberius Tidus Tiger Tighe Tijuan Tilden Tilford Tillman Tilman Tilmon Tim Timm Timmie Timmothy
  Timmy Timon Timonthy Timoteo Timothey Timothy Timur Tin Tino Tion Tirrell Titan Tito Titus Tj Toan
  Tobe Tobiah Tobias Tobin Tod Todd Toddrick Tolbert Tollie Tom Tomas Tomasz Tomer Tommaso Tommy
  Tomy Toney Tonny Tony Tor Toren Toriano Toribio Torin Torren Torrence Torrian Torsten Tosh Toshio
  Tou Toussaint Townes Townsend Trace Tracen Trae Traevon Trajan Tramel Tramell Trapper Trashawn
  Travaris Travell Traven Traveon Travin Travion Travis Travon Travonte Tray Trayon Trayton Trayvion
  Trayvon Tre Treavor Trebor Tremain Tremaine Tremayne Tremell Trent Trenten Trentin Trenton Trentyn
  Trequan Tres Tresean Treshaun Treshawn Treshon Treston Trevan Trevaughn Trevell Treven Treveon
  Trever Trevian Trevin Trevion Trevis Trevon Trevonte Trevor Trevyn Trey Treyden Treyson Treyton
  Treyvion Treyvon Tri Trinton Tripp Tristan Tristian Triston Triton Tron Troy Truett Truitt
  Trumaine Truman Trung Trustin Tryston Tuan Tucker Tuff Tully Turner Ty Tyce Tycen Tye Tyjuan Tylan
  Tylen Tyler Tylon Tylor Tymere Tymir Tymon Tynan Tyon Tyquan Tyran Tyre Tyrece Tyree Tyreece
  Tyreek Tyreese Tyreik Tyrek Tyreke Tyrel Tyrell Tyrelle Tyren Tyrese Tyric Tyrice Tyrie Tyriek
  Tyrik Tyrin Tyrion Tyriq Tyrique Tyris Tyrome Tyron Tyrone Tyronne Tyrrell Tyrus Tysean Tysen
  Tyshaun Tyshawn Tyshon Tyson Tytan Tytus Tyus Tyvon Tywan Tywon Tzvi Ubaldo Ulices Ulises Ulisses
  Ulric Ulysee Ulyses Ulysess Ulysses Umair Umar Umberto Urban Urbano Uri Uriah Uriel Urijah Usher
  Usman Uvaldo Uzair Uziel Uzziah Uzziel Vaden Vadim Vaibhav Valdemar Valente Valentin Valentino
  Valor Van Vance Vander Vann Vansh Varun Vashawn Vashon Vasilios Vaughan Vaughn Ved Vedant Veer
  Velton Venancio Venson Vergil Verl Verlin Vern Vernard Verne Verner Vernon Veron Viaan Vic Vicent
  Vicente Vick Victor Victoriano Victorio Vidal Viet Viggo Vihaan Vijay Vikas Vikram Viktor Viliami
  Vinay Vince Vincent Vincente Vincenzo Vinh Vinny Vinson Vinton Viraj Virgel Virgil Virgilio Virgle
  Vishal Vishnu Vito Vittorio Vivaan Vivek Vlad Vladimir Vladislav Von Vu Waddell Wade Wael Waldemar
  Walden Waldo Waldon Waleed Wali Walid Walker Wallace Wally Walt Walter Walton Wanya Ward Wardell
  Warner Warren Warrick Waseem Wash Washington Watson Wayde Waylan Wayland Waylen Waylon Wayman
  Waymon Waymond Wayne Webb Webster Weldon Welford Wellington Wells Welton Wendall Wendel Wendell
  Werner Wes Wesley Wesly Wess Wesson West Westen Westin Westley Westly Weston Westyn Weylin Weyman
  Wheeler Whit Whitaker Whitman Wil Wilber Wilbern Wilbert Wilberto Wilbur Wilburn Wilburt Wilder
  Wiley Wilford Wilfred Wilfredo Wilfrid Wilhelm Wiliam Will Willaim Willam Willard Willem William
  Williams Willian Williard Willis Willy Wilmar Wilmer Wilson Wilton Windell Winfield Winford
  Winfred Winston Winthrop Winton Witten Wm Wolf Wolfgang Woodroe Woodrow Woodson Woody Worley Worth
  Wray Wright Wyatt Wylder Wylie Wyman Wynston Wynton Xaiden Xaiver Xander Xavi Xavian Xaviar Xavien
  Xavier Xavion Xavior Xayden Xion Xzander Xzavier Xzavion Xzavior Yaakov Yadiel Yadier Yahel Yahir
  Yahya Yair Yakov Yale Yamil Yamir Yancey Yandel Yaniel Yannick Yariel Yaseen Yash Yasin Yasir
  Yasser Yassin Yazan Yechezkel Yechiel Yehoshua Yehuda Yehudah Yerik Yeshaya Yeshua Ygnacio Yisrael
  Yisroel Yitzchak Yitzchok Yobani Yoel Yohan Yonah Yonatan Yonathan Yoni Yordi York Yosef Yoseph
  Yoshio Yoshua Yousef Yousif Youssef Yousuf Yovani Yovanni Yovany Ysidro Yul Yunus Yurem Yusef
  Yusuf Yuvan Yuvraj Yvan Yves Zabdiel Zac Zacariah Zacarias Zacary Zacchaeus Zaccheus Zach Zacharey
  Zachari Zacharia Zachariah Zacharias Zacharie Zachary Zacheriah Zachery Zachory Zachry Zack
  Zackariah Zackary Zackery Zackory Zade Zaden Zaedyn Zahid Zahir Zahmir Zaid Zaiden Zaidyn Zain
  Zaine Zair Zak Zakai Zakariya Zakary Zakee Zakery Zaki Zakir Zakk Zakkary Zalman Zalmen Zamar
  Zamarion Zamir Zander Zane Zaquan Zarek Zavian Zavien Zavier Zavion Zayan Zayd Zayden Zaydin
  Zaylen Zayn Zayne Zayvion Zealand Zeb Zebadiah Zebedee Zebediah Zebulon Zebulun Zechariah Zedekiah
  Zedrick Zeeshan Zeke Zeno Zenon Zephan Zeth Zeus Zev Ziad Zidane Ziggy Zigmund Ziyad Zohaib Zollie
  Zoltan Zubair Zvi Zyair Zyler Zymere Zymir
female: >-
  Aadhya Aadya Aahana Aalayah Aaleyah Aalia Aaliah Aaliya Aaliyah Aaliyha Aalyah Aalyiah Aamiyah
  Aaniyah Aanya Aaradhya Aaralyn Aariana Aarika Aariyah Aarna Aarohi Aarti Aarushi Aashi Aashna
  Aashvi Aasiyah Aayla Abagail Abbagail Abbe Abbey Abbi Abbie Abbigail Abbigale Abbigayle Abby
  Abbygail Abbygale Abbygayle Abegail Abelina Abella Abena Abi Abigael Abigail Abigaile Abigal
  Abigale Abigayle Abilene Abra Abree Abria Abriana Abrianna Abriella Abrielle Abril Abygail Acacia
  Acadia Acelyn Acelynn Ada Adaeze Adah Adalee Adaleigh Adalena Adalene Adali Adalia Adalie Adalina
  Adalind Adaline Adaly Adalyn Adalyne Adalynn Adalynne Adamari Adamaris Adamary Adanna Adara Adaya
  Addalyn Addalynn Addelyn Addelynn Addie Addilyn Addilynn Addisen Addison Addisyn Addy Addysen
  Addyson Adela Adelaida Adelaide Adele Adelene Adelia Adelie Adelin Adelina Adeline Adelita Adella
  Adelle Adelyn Adelyne Adelynn Adelynne Adena Adia Adilene Adilyn Adilynn Adina Adira Adisyn Aditi
  Adlee Adleigh Adline Adna Adonna Adora Adore Adra Adrea Adreana Adreanna Adrena Adria Adriana
  Adriane Adrianna Adrianne Adrielle Adriene Adrienna Adrienne Adrina Adrionna Adryana Adryanna
  Advika Adysen Adyson Aerial Aeriel Aerin Aeris Aeryn Aesha Aeva Afia Africa Agatha Aggie Agnes
  Agness Agustina Ahana Ahlam Ahmya Ahna Ahsley Ahtziri Ahuva Aicha Aida Aide Aidee Aiesha Aiko Aila
  Ailani Ailany Ailee Aileen Ailene Ailey Aili Ailin Ailish Ailsa Ailyn Ailynn Aimee Aimie Aina
  Ainara Aine Ainhoa Ainslee Ainsleigh Ainsley Ainslie Aira Airiana Airianna Aisa Aisha Aishah
  Aishani Aishia Aishwarya Aisley Aislin Aisling Aislinn Aislyn Aislynn Aissa Aissata Aissatou
  Aitana Aiva Aixa Aiya Aiyana Aiyanna Aiza Aizah Aja Ajah Ajanae Ajia Ajla Akasha Akayla Akeelah
  Akela Akemi Akia Akiko Akila Akilah Akina Akirah Akiya Akiyah Akshara Akshaya Akua Akyra Alacia
  Alahna Alaia Alaiah Alaijah Alaila Alaina Alainah Alaine Alainna Alaisha Alaiya Alaiyah Alajah
  Alana Alanah Alanda Alandra Alandria Alane Alani Alania Alanie Alanis Alanna Alannah Alanni Alany
  Alara Alasia Alaska Alauna Alaura Alaya Alayah Alayia Alayiah Alayjah Alayla Alayna Alaynah Alayne
  Alaynna Alaysha Alayshia Alaysia Alba Albany Alberta Albertha Albertina Albertine Albina Alda
  Aldona Alea Aleah Aleaha Alean Aleana Alease Aleasha Aleatha Alecia Aleda Aleea Aleeah Aleece
  Aleecia Aleen Aleena Aleene Aleesa Aleesha Aleesia Aleeya Aleeyah Aleeza Aleia Aleiah Aleida
  Aleigh Aleigha Aleina Aleisha Aleiyah Alejandra Alejandrina Aleksa Aleksandra Alena Alene Alenna
  Alesa Alesandra Alese Alesha Aleshia Alesia Alessa Alessandra Alessia Aleta Aletha Alethea
  Aletheia Alethia Aletta Alexa Alexah Alexanderia Alexandra Alexandrea Alexandria Alexas Alexcia
  Alexia Alexiah Alexiana Alexiss Alexius Alexsa Alexsandra Alexus Alexxa Alexxis Alexxus Alexya
  Alexys Alexyss Alexzandra Alexzandria Aleya Aleyah Aleyda Aleyna Aleysha Alfreda Alfredia Alfreida
  Alfrieda Alia Aliah Aliana Alianna Aliannah Alica Alice Alicea Alicen Alicia Alicyn Alida Aliene
  Aliesha Alina Alinah Alinda Aline Alisa Alisandra Alise Alisha Alishba Alishia Alisia Alison
  Alissa Alissia Alisson Alisyn Alita Alivia Aliviah Alixandra Alixandria Aliya Aliyah Aliyana
  Aliyanna Aliza Alizabeth Alizae Alizah Alizay Alize Alla Allana Allanah Allayna Allean Allee
  Alleen Allegra Alleigh Allena Allene Allexis Alley Alli Alliah Alliana Allicia Allie Alline Allisa
  Allisha Allison Allissa Allisson Allisyn Alliyah Allura Ally Allysa Allyse Allysen Allysha Allysia
  Allyson Allyssa Alma Almeda Almeta Almira Aloha Aloma Alona Alonda Alondra Aloni Alonna Alora Alta
  Altagracia Altha Althea Alura Alvena Alvera Alverda Alverna Alverta Alvina Alvira Alya Alyah
  Alyana Alyanna Alyce Alycia Alydia Alyia Alyiah Alyissa Alyna Alyne Alynna Alys Alysa Alyse Alysen
  Alysha Alyshia Alysia Alyson Alyssa Alyssah Alyssandra Alysse Alyssia Alysson Alyvia Alyxandra
  Alyxandria Alyza Ama Amada Amaia Amaiah Amaira Amairani Amairany Amaiya Amaiyah Amal Amalia Amalie
  Amanda Amara Amarachi Amarah Amaria Amariah Amariana Amarianna Amarilis Amaris Amarissa Amariya
  Amariyah Amaryllis Amaya Amayah Amayrani Ambar Amber Amberlee Amberleigh Amberley Amberly Amberlyn
  Amberlynn Ambra Ambre Ambrea Ambree Ambria Ambrielle Ambrosia Ambur Amee Ameena Ameenah Ameera
  Ameerah Amelia Ameliah Amelie Amellia Amelya Amena Amera Ameria America Amerie Amethyst Amey Ami
  Amia Amiah Amie Amiee Amila Amilia Amillia Amilya Amina Aminah Aminata Amira Amiracle Amirah
  Amisha Amita Amity Amiya Amiyah Ammie Ammy Amna Amora Amorette Amoura Amparo Amrita Amy Amya Amyah
  Amye Amyia Amyiah Amyjo Amyra Amyrah Ana Anabel Anabela Anabell Anabella Anabelle Anagha Anah
  Anahi Anahy Anai Anaia Anaiah Anaid Anais Anaisha Anaiya Anaiyah Anakaren Analaura Analeah Analee
  Analeigh Anali Analia Analiah Analicia Analiese Analilia Analis Analisa Analise Analiyah Analiz
  Analucia Analy Analyse Analyssa Anam Anamaria Anamarie Ananda Ananya Anari Anasia Anasofia
  Anastacia Anastasia Anastasiya Anastazia Anaya Anayah Anayeli Andee Andera Andie Andraya Andrea
  Andreah Andreana Andreanna Andreia Andreina Andrena Andreya Andria Andriana Andrianna Andrina
  Andromeda Anecia Aneesa Aneesah Aneesha Aneisha Anela Anelise Anesa Anesha Anesia Anessa Aneta
  Anetra Anetta Anette Angela Angele Angelea Angeleah Angelee Angelena Angelene Angeles Angeli
  Angelia Angelic Angelica Angelicia Angelie Angelika Angelin Angelina Angeline Angelique Angelis
  Angelisa Angelise Angelita Angeliz Angella Angelle Angelly Angely Angelyn Angelyna Angelynn Angi
  Angie Angila Angla Anglea Anglia Angy Ani Ania Aniah Anica Anice Anicia Aniela Anijah Anika Anila
  Anina Anisa Anisah Anise Anisha Anissa Aniston Anistyn Anita Anitra Aniya Aniyah Aniyla Aniylah
  Anja Anjali Anjana Anjanette Anjela Anjelica Anjelina Anjuli Ankita Ann Anna Annabel Annabell
  Annabella Annabelle Annabeth Annagrace Annah Annaka Annalea Annaleah Annalee Annaleigh Annaleise
  Annalia Annalicia Annalie Annaliese Annalisa Annalise Annaly Annalyn Annalynn Annalyse Annamae
  Annamaria Annamarie Annamay Annarose Annasophia Annastacia Annastasia Anndrea Anne Anneka Anneke
  Annel Anneliese Annelise Annell Annella Annelle Annemarie Anner Annessa Annett Annetta Annette
  Anni Annia Annica Annice Annie Annika Annis Annisa Annissa Anniston Annistyn Annita Anniyah
  Annmarie Annora Annsley Anny Anora Anoushka Anslee Ansleigh Ansley Anthea Antionette Antoinetta
  Antoinette Antonella Antonetta Antonette Antonia Antonietta Antoniette Antonina Antwanette Anum
  Anusha Anushka Anvi Anvitha Any Anya Anyah Anyia Anyiah Anyla Anylah Anyssa Aoife Aolani Aparna
  Aphrodite Apollonia Apolonia April Aprile Aprill Aprille Apryl Aquilla Arabella Arabelle Araceli
  Aracelia Aracelis Aracely Arah Araina Aralyn Aralynn Arantxa Arantza Aranza Araseli Araya Arayah
  Arbutus Arcadia Arcelia Archana Ardath Ardelia Ardella Ardelle Ardena Ardeth Ardith Ardyce Ardys
  Ardyth Areana Areanna Areej Areli Arelis Arely Aretha Aretta Argelia Argentina Aria Ariadna
  Ariadne Ariah Arial Ariana Arianah Ariane Ariani Ariann Arianna Ariannah Arianne Arianny Ariany
  Aribella Arica Aricka Arieal Arieana Arieanna Ariela Ariele Ariell Ariella Arielle Arienne
  Arihanna Arika Arina Ariona Arionna Arisa Arisbeth Arisha Arissa Arista Ariya Ariyah Ariyana
  Ariyanna Ariyonna Ariza Arizbeth Arizona Arla Arlana Arlean Arleen Arlena Arlene Arlet Arleta
  Arleth Arletha Arlett Arletta Arlette Arlinda Arline Arlisa Arly Arlyne Arlys Arma Armanda
  Armandina Armella Armida Arminda Arminta Arna Arnetha Arnetta Arnette Arnita Arriana Arrianna
  Arsema Arta Artavia Artelia Artisha Arushi Arva Arvella Arvilla Arwa Arwen Arwyn Aryah Aryana
  Aryanna Aryel Aryelle Aryia Aryiah Arynn Aryonna Aryssa Asha Ashanta Ashanti Ashanty Ashari
  Asheley Ashely Ashia Ashira Ashiya Ashlan Ashle Ashlea Ashlee Ashleen Ashlei Ashleigh Ashlen
  Ashley Ashli Ashlie Ashliegh Ashlin Ashly Ashlyn Ashlyne Ashlynn Ashlynne Ashna Ashya Asia Asiana
  Asiya Asiyah Asley Asma Asmaa Aspen Aspyn Assata Assunta Astra Astrid Asucena Asusena Asya Atalia
  Atalie Atara Atarah Atha Athalia Athanasia Athena Athina Athziri Atiana Atiya Atlanta Atlantis
  Atziri Atziry Aubre Aubrea Aubreanna Aubree Aubrei Aubreigh Aubri Aubriana Aubrianna Aubrie
  Aubriella Aubrielle Audelia Audery Audra Audre Audrea Audreanna Audree Audrey Audreyanna Audri
  Audria Audriana Audrianna Audrie Audrina Augustina Aulani Auna Aundrea Aundria Aura Aurea Aurelia
  Aurelie Auri Auria Auriana Aurianna Auriel Aurielle Aurora Autum Autumn Ava Avah Avalee Avaleigh
  Avalon Avalyn Avalynn Avamarie Avanell Avani Avaree Avarie Avary Avaya Avayah Ave Avelina Aveline
  Avelyn Averee Averi Averie Avia Aviana Aviance Avianna Avie Avigail Avigayil Avionna Avis Avital
  Aviva Avneet Avni Avonlea Avree Avri Avrie Avril Avyanna Awa Awilda Aya Ayah Ayaka Ayala Ayana
  Ayanah Ayanna Ayannah Ayat Ayda Ayelen Ayelet Ayesha Ayiana Ayisha Ayla Aylah Aylani Ayleen Aylen
  Aylene Aylin Aymee Aynsley Ayonna Ayra Ayse Aysha Aysia Ayumi Ayva Ayvah Azalea Azaleah Azalee
  Azalia Azaria Azariyah Azeneth Azia Aziyah Aziza Azlyn Azlynn Azra Azucena Azul Azura Azusena
  Azzie Babara Babette Babygirl Bahar Baila Bailee Baileigh Bailie Baillie Baleigh Baleria Balinda
  Bambi Banesa Barb Barbara Barbaraann Barbi Barbie Barbra Bari Barri Basya Batsheva Batya Bayla
  Baylea Baylee Baylei Bayleigh Bayli Baylie Bea Beata Beatrice Beatris Beatrix Beatriz Beaulah
  Beautiful Beauty Bebe Becca Beckey Becki Beckie Becky Belen Belia Belicia Belinda Belkis Bella
  Bellarose Belle Belma Belva Belvia Belynda Benetta Benita Berdie Berenice Berenise Berit Berklee
  Berlinda Berlyn Berlynn Berna Bernadean Bernadette Bernadine Bernardine Berneda Berneice Bernetta
  Bernette Bernice Berniece Bernita Beronica Berta Bertha Bertie Bertina Bess Bessie Beth Bethaney
  Bethani Bethanie Bethann Bethanne Bethany Bethlehem Betina Betsabe Betsaida Betsey Betsy Bette
  Betti Bettie Bettina Betty Bettyann Bettye Bettyjane Bettyjean Bettyjo Bettylou Betzaida Betzy
  Beula Beulah Bev Beverlee Beverley Beverly Beverlyn Bexley Beyonce Bianca Bianey Bianka Bibi
  Bibiana Billee Billi Billiejo Billye Bina Binta Bintou Bionca Birdie Biridiana Birtha Blaire
  Blakelee Blakeleigh Blakelyn Blanca Blanch Blanche Blanchie Blenda Blessing Blima Blimy Bliss
  Blondell Blossom Blythe Bobbe Bobbette Bobbi Bobbiejo Bobbijo Bobbye Bobette Bobi Bonita Bonna
  Bonney Bonni Bonnie Bonnita Bonny Bracha Bradi Braelynn Brailee Brailey Brailynn Braleigh Branda
  Brandalyn Brande Brandee Brandi Brandice Brandie Brandilyn Brandy Brandye Brayla Braylee Brayleigh
  Braylie Bre Brea Breah Breahna Breana Breann Breanna Breannah Breanne Breasia Breauna Breaunna
  Brecklyn Bree Breeana Breeann Breeanna Breelyn Breena Breeze Breezy Breianna Breindy Brelyn
  Brelynn Brena Brenae Brenda Brendalee Brenlee Brenley Brenna Brennah Breona Breonna Bretta Brette
  Breya Breyana Breyanna Breyona Breyonna Bria Briah Briahna Briana Brianah Brianca Brianda Briann
  Brianna Briannah Brianne Brianny Briasia Briauna Briaunna Briceida Bridget Bridgett Bridgette
  Bridgid Bridgit Bridgitte Brie Brieana Brieann Brieanna Brieanne Briel Briella Brielle Brienna
  Brienne Briget Brigett Brigette Brighid Brigid Brigida Brigit Brigitta Brigitte Brihanna Brilee
  Brileigh Brilynn Brin Brina Brinda Brinkley Brinlee Brinleigh Brinley Brinn Brinna Briona Brionna
  Brionne Brisa Briseida Briseis Briseyda Brissa Brissia Bristol Brita Britani Britanie Britanny
  Britany Brithany Britnee Britney Britni Britnie Britny Britta Brittainy Brittanee Brittaney
  Brittani Brittania Brittanie Brittany Britteny Brittiany Brittini Brittiny Brittnay Brittnee
  Brittney Brittni Brittnie Brittny Brittyn Briyana Briyanna Briza Brocha Bronte Bronwen Bronwyn
  Brooke Brookelyn Brookelynn Brookie Brooklin Brooklyn Brooklyne Brooklynn Brooklynne Brooksie
  Brucha Bruna Brunilda Bryana Bryanna Bryanne Bryelle Brylee Bryleigh Brylie Bryna Brynlee
  Brynleigh Brynley Brynlie Brynn Brynna Brynne Brynnlee Brynnley Bryonna Brystal Brystol Buelah
  Buena Buffie Buffy Bula Bulah Bunnie Bunny Burma Burnetta Bushra Byanca Cadance Cadee Cadence
  Cadie Cady Caela Caeley Caeli Caelyn Caelynn Caia Caila Cailee Caileigh Cailey Cailin Cailyn
  Cailynn Caira Caitlan Caitlin Caitlyn Caitlynn Caitrin Cala Calah Calandra Caleah Calee Caleigh
  Caley Cali Calia Caliana Calie Calina Calissa Calista Caliyah Calla Callee Calleigh Calley Calli
  Callia Callie Calliope Callista Cally Callyn Calyn Calynn Calysta Camber Cambree Cambri Cambria
  Cambrie Cambry Camela Camelia Camella Camellia Camesha Cami Camia Camie Camila Camile Camilia
  Camilla Camille Camillia Camisha Camiya Camiyah Cammi Cammie Cammy Camri Camrie Camry Camrynn
  Camya Cana Candace Candance Candee Candelaria Candi Candice Candida Candie Candis Candise Candra
  Candy Candyce Capri Caprice Cara Carah Caralee Caraline Caralyn Caren Caressa Cari Carianne
  Caridad Carie Carilyn Carin Carina Carine Caris Carisa Carisma Carissa Carita Carla Carlean Carlee
  Carleen Carleigh Carlena Carlene Carletha Carletta Carlette Carley Carli Carlie Carlina Carline
  Carlisa Carlisha Carlissa Carlita Carlota Carlotta Carly Carlye Carlyn Carlynn Carlyon Carma
  Carmalita Carmela Carmelia Carmelina Carmelita Carmella Carmencita Carmina Carmyn Carol Carola
  Carolann Carolanne Carole Carolee Carolena Carolene Carolin Carolina Caroline Carolyn Carolyne
  Carolynn Carolynne Carra Carri Carrie Carrieann Carrigan Carrisa Carrissa Caryl Carylon Caryn
  Carys Casandra Casaundra Casi Casie Casondra Cassady Cassandra Cassandre Cassaundra Cassey Cassi
  Cassia Cassidee Cassidi Cassidie Cassidy Cassie Cassondra Cassy Cataleya Catalina Catarina Cate
  Catelyn Catelynn Caterina Catharine Catherin Catherina Catherine Cathern Catheryn Cathey Cathi
  Cathie Cathleen Cathlene Cathrine Cathryn Cathryne Cathy Catie Catina Catlyn Catrice Catrina
  Catriona Cattleya Caydence Cayenne Cayla Caylee Cayleigh Cayley Cayli Caylie Caylin Caylyn Ceaira
  Ceanna Ceara Cece Cecelia Cecila Cecile Cecilia Cecille Cecillia Cecily Ceil Ceirra Celena Celene
  Celest Celesta Celeste Celestia Celestial Celestina Celestine Celia Celina Celinda Celine Ceola
  Cera Cerena Cerenity Cerina Cerise Cerissa Cesia Cesilia Champagne Chana Chanae Chanda Chandni
  Chandra Chanel Chanell Chanelle Chani Chanice Chanie Chanita Chaniya Channa Channel Chanta Chantae
  Chantal Chantay Chante Chantel Chantele Chantell Chantelle Chany Chaquita Char Chara Chardae
  Charde Chardonnay Charee Charelle Charese Chari Charice Charis Charise Charish Charisma Charissa
  Charisse Charita Charity Charla Charlcie Charlean Charlee Charleen Charleigh Charlena Charlene
  Charlese Charlesetta Charlet Charletta Charlette Charli Charline Charlisa Charlise Charlita
  Charlize Charlott Charlotta Charlotte Charlsie Charlyn Charlyne Charlynn Charm Charmain Charmaine
  Charmane Charmayne Charmian Charmin Charna Charnae Charnell Charnelle Charolette Charyl Chasidy
  Chasity Chassidy Chassity Chastidy Chastity Chaundra Chaunte Chauntel Chava Chavon Chavonne Chavy
  Chaya Chayla Chela Chelby Chelcie Chelsa Chelse Chelsea Chelsee Chelsey Chelsi Chelsie Chelsy
  Chenelle Chenoa Cher Chera Chere Cheree Cherelle Cherese Cheri Cherice Cherie Cherilyn Cherise
  Cherish Cherisse Cherita Cherith Cherly Cherlyn Cherrell Cherrelle Cherri Cherrie Cherrish Cherry
  Cherryl Chery Cheryl Cherylann Cheryle Cheryll Chesney Chessa Chevelle Chevonne Cheyann Cheyanna
  Cheyanne Cheyene Cheyenna Cheyenne Chiamaka Chianti Chiara Chiffon Chimere China Chinyere Chioma
  Chiquita Chloe Chloee Chloey Chloie Chole Chrisann Chrisette Chrislyn Chrissa Chrissie Chrissy
  Christa Christabel Christal Christeen Christel Christell Christella Christelle Christena Christene
  Christi Christiana Christiane Christianna Christianne Christie Christin Christina Christine
  Christinia Christle Christy Christyn Chrysta Chrystal Chrystina Chyann Chyanne Chyenne Chyna
  Chynna Ciana Ciani Cianna Cianni Ciara Ciarra Cicely Cicily Cidney Cieara Cielo Cienna Ciera
  Cierra Ciji Cinda Cindee Cinderella Cindi Cindia Cindie Cindra Cindy Cinnamon Cinthia Cinthya
  Cintia Cira Cissy Citlali Citlalli Citlally Citlaly Claira Claire Clairissa Clara Clarabelle Clare
  Clarene Claressa Claretha Claretta Claribel Clarice Clarie Clarinda Clarine Claris Clarisa Clarise
  Clarissa Clarisse Clarita Clarity Claritza Classie Claudean Claudene Claudette Claudia Claudina
  Claudine Clea Cleda Clelia Clella Clementina Clementine Cleola Cleona Cleone Cleopatra Cleora
  Cleta Clio Cloe Cloey Cloie Clora Clorinda Clorissa Clotilde Clover Clyda Clydene Clydia Clydie
  Coco Coleen Colene Coletta Colette Colleen Collene Colletta Collette Conception Concetta Concha
  Conchetta Conchita Coni Conni Connie Constance Constantina Constanza Consuela Consuella Consuelo
  Contessa Contina Cookie Cora Coraima Coral Coralee Coralie Coraline Coralyn Coralynn Cordelia
  Cordia Corean Coreen Corena Corene Coretha Coretta Cori Corina Corine Corinn Corinna Corinne
  Corinthia Corissa Corlis Corliss Cornelia Correne Corri Corrin Corrina Corrine Corrinne Corryn
  Cortnee Cortni Cortnie Coryn Corynn Corynne Cosette Courteney Courtlyn Courtnay Courtnee Courtney
  Courtni Courtnie Courtny Cozetta Cozette Creola Cricket Criselda Crissa Crissie Crissy Crista
  Cristal Cristel Cristela Cristen Cristi Cristiana Cristie Cristin Cristina Cristine Cristy Crysta
  Crystal Crystall Crystalyn Crystel Crystina Crystle Cybil Cyd Cydnee Cydney Cydni Cylie Cymone
  Cynda Cyndee Cyndi Cyndie Cyndy Cynthia Cyntia Cyra Cyrena Cyrstal Cythia Dacey Dacia Daeja Daejah
  Daelynn Daena Daenerys Daesha Dafne Dagmar Dagny Dahlia Daiana Daija Daijah Daila Daina Daira
  Daisey Daisha Daisia Daisie Daisy Daizy Daja Dajah Dajanae Dajia Dakayla Dalana Dalaney Dalary
  Dalena Dalene Daleysa Daleyza Dalia Daliah Dalila Dalilah Dalina Daliyah Dallana Dalya Dalyla
  Damara Damaris Damarys Damaya Damia Damiana Damita Damiya Damiyah Damya Danae Danah Danasia Danay
  Danaya Dandra Danea Danee Daneen Daneille Daneisha Danella Danelle Danesha Danessa Danetta Danette
  Dania Daniah Danica Danice Daniela Daniella Danielle Danika Danille Danise Danisha Danita Danitza
  Daniya Daniyah Danna Dannah Dannette Danni Dannica Dannielle Dannika Danya Danyale Danyella
  Danyelle Danyla Daphane Daphanie Daphene Daphine Daphna Daphne Daphney Daphnie Dara Darah Darbi
  Darcee Darcel Darcey Darci Darcia Darcie Dari Daria Dariah Dariana Darianna Darice Dariela
  Darielle Darilyn Darina Dariyah Darla Darlean Darleen Darlena Darlene Darlin Darline Darling
  Darlyn Darlyne Darlynn Darnella Darnesha Darnetta Darnisha Darra Darrah Darya Dasha Dashawna
  Dashia Dasia Daun Dava Davena Davetta Davette Davia Daviana Davianna Davida Davina Davionna Davita
  Davonna Dawana Dawanna Dawn Dawna Dawne Dawnelle Dawnette Dawnielle Dawnmarie Daya Dayami Dayana
  Dayanara Dayani Dayanna Dayja Dayla Daylene Dayna Dayonna Dayra Daysha Daysi Daysia Dea Deadra
  Deaira Deaja Deana Deandria Deangela Deanie Deann Deanna Deanne Deasia Deatra Deatrice Deb Debanhi
  Debbi Debbie Debborah Debbra Debby Debera Debi Debie Debora Deborah Deborha Deborrah Debra Debrah
  Debroah December Dede Dedra Dedria Deeann Deeanna Deeanne Deedee Deedra Deema Deena Deepa Deetta
  Deette Defne Deidra Deidre Deija Deirdra Deirdre Deisi Deisy Deitra Deja Dejah Dejanae Dela
  Delaina Delaine Delainey Delana Delaney Delani Delanie Delany Delayna Delayne Delcie Delena Delene
  Delfina Delia Deliah Delicia Delight Delila Delilah Delina Delinda Delisa Delisha Delissa Della
  Delmy Delois Deloise Delora Deloras Delores Deloria Delories Deloris Delorise Delorse Delpha
  Delphia Delphina Delphine Delsie Delta Delyla Delylah Dema Demetra Demetria Demi Demia Demitra
  Demitria Demiyah Demya Dena Denae Denasia Denay Denean Denee Deneen Deneisha Denelle Denese
  Denesha Denetra Denette Denia Denice Deniece Denielle Denika Denine Denisa Denise Denisha Denisse
  Denita Denitra Denna Dennise Denyse Deona Deonna Deonne Dereka Derica Dericka Derika Derinda
  Derrica Derricka Desarae Desaray Desaree Deserae Deseray Deseree Deserie Desha Deshawna Desirae
  Desiray Desire Desirea Desiree Desma Despina Dessa Dessie Destanee Destani Destanie Destany
  Desteny Destinee Destiney Destini Destinie Destiny Destyne Destynee Destyni Detra Deva Devany
  Devera Devi Devika Devina Devona Devonna Devora Devorah Devra Dewana Dewanda Dewanna Deyanira
  Deysi Dezarae Dezaray Dezerae Dezeray Dezirae Deziray Dezire Deziree Dhara Dharma Dhriti Dia
  Diamantina Diamon Diamond Diamonique Dian Diana Dianah Diandra Diane Diania Diann Dianna Dianne
  Diannia Diantha Diara Dicie Diedra Diedre Diem Dierdre Dierra Dietra Digna Dilynn Dimitra Dimple
  Dina Dinah Dineen Dinora Dinorah Diona Diondra Dionna Dionne Disha Diva Divina Divinity Divya
  Dixie Diya Djuana Docia Dodi Dodie Dola Dollie Dolly Dolores Doloris Domenica Dominga Dominica
  Dominika Dona Donalda Donalee Donata Dondra Donelda Donella Donesha Donetta Donette Donia Donica
  Donice Donielle Donika Donisha Donita Donna Donnalee Donnamarie Donnetta Donnette Donnisha Donnita
  Dora Doralee Dorathy Dorcas Doreatha Doree Doreen Dorena Dorenda Dorene Doretha Dorethea Doretta
  Dori Doria Dorianne Dorice Dorie Dorina Dorinda Dorine Doris Dorise Dorita Dorla Dorlene Dorma
  Dorotha Dorothe Dorothea Dorothey Dorothy Dorrie Dortha Dorthea Dorthey Dorthy Doshia Dot Dottie
  Dotty Dove Dovie Draya Drea Dream Dreama Drema Drena Drenda Drucilla Drusilla Dua Duaa Duana Dulce
  Dulcemaria Dulcie Dunia Dusti Dustie Dwana Dwanna Dyamond Dyan Dyana Dyani Dyann Dyanna Dyanne
  Dymond Dynasti Dynasty Earla Earlean Earleen Earlene Earline Earma Earnestine Eartha Easter Ebone
  Ebonee Eboney Eboni Ebonie Ebony Echo Eda Edda Edelmira Edie Edina Edith Edlyn Edmonia Edna Edra
  Edwina Edyn Edyth Edythe Eesha Effie Eila Eileen Eileene Eilene Eilleen Eimy Eisley Eiza Ekaterina
  Ela Elaina Elaine Elana Elane Elani Elanie Elanna Elanor Elara Elayna Elayne Elba Elberta Elda
  Eldora Eleana Eleanor Eleanora Eleanore Elease Elecia Electa Electra Eleen Elektra Elena Elene
  Eleni Elenor Elenora Elenore Eleonor Eleonora Eleonore Elese Elesha Elexa Elexia Elexis Elexus
  Elfreda Elfrieda Eliana Elianah Eliane Elianna Elianny Elicia Elida Elidia Elif Elin Elina Elinor
  Elinore Eliora Elisa Elisabet Elisabeth Elise Elisheva Elishia Elisia Elissa Elisse Elita Eliza
  Elizabet Elizabeth Elizabethann Elizbeth Elizebeth Elka Elke Ella Ellah Ellaina Ellamae Ellana
  Ellanor Ellarose Elle Ellee Elleigh Ellen Ellena Ellene Ellenor Elli Ellia Elliana Ellianna Ellie
  Elliette Ellin Ellinor Elliotte Ellisa Ellise Ellissa Ellisyn Ellora Ellory Ellouise Elly Ellyana
  Ellyanna Ellyn Ellyse Elma Elmina Elmira Elna Elnor Elnora Elodia Elodie Elois Eloisa Eloise Elona
  Elonda Elora Elouise Elowen Elowyn Elsa Elsbeth Elsie Elspeth Elsy Elta Elva Elvera Elvia Elvina
  Elvira Elwanda Elyana Elyanna Elyce Elycia Elyn Elysa Elyse Elysha Elysia Elyssa Elysse Elyssia
  Elyza Elyzabeth Ema Emaan Emalee Emaleigh Emalie Emaline Emaly Emalyn Emalynn Eman Emani Emanuela
  Emarie Ember Emberlee Emberly Emberlyn Emberlynn Emelda Emeli Emelia Emelie Emelin Emelina Emeline
  Emely Emelyn Emerald Emeri Emerie Emersen Emersyn Emi Emiko Emilea Emilee Emileigh Emiley Emili
  Emilia Emiliana Emilie Emillie Emilly Emily Emilyann Emilyn Emilynn Emina Emiyah Emma Emmagrace
  Emmah Emmajean Emmalea Emmalee Emmaleigh Emmalie Emmalin Emmalina Emmaline Emmaly Emmalyn Emmalynn
  Emmanuela Emmanuella Emmarie Emmarose Emme Emmeline Emmely Emmer Emmersyn Emmery Emmi Emmie Emmily
  Emmy Emmylou Emogene Emoni Emonie Emorie Empress Emree Emrie Emsley Emy Emya Emylee Ena Endia
  Enedelia Enedina Eneida Enid Eniya Eniyah Enjoli Enna Enola Enriqueta Ensley Envy Enya Enza Eowyn
  Epifania Epiphany Equilla Era Erendira Eriana Erianna Erica Ericca Ericia Ericka Erielle Erika
  Erikka Erin Erina Erinn Erla Erlene Erlinda Erline Erma Ermelinda Erminia Erna Ernestina Ernestine
  Erva Eryka Erykah Eryn Erynn Esabella Esha Eshaal Eshal Esma Esmae Esme Esmee Esmeralda Esmerelda
  Esperansa Esperanza Essence Essie Esta Estee Estefana Estefani Estefania Estefanie Estefany Estela
  Estella Estelle Estephania Estephanie Estephany Ester Esther Estrella Estrellita Esty Eternity
  Etha Ethel Etheleen Ethelene Ethelyn Ether Ethlyn Ethyl Etta Ettie Etty Eudora Eufemia Eugena
  Eugenia Eugenie Eula Eulah Eulalia Eulene Euna Eunice Eunique Eura Eureka Eva Evah Evalee Evalena
  Evalina Evaline Evalyn Evalynn Evamarie Evana Evangelia Evangelina Evangeline Evanna Evany Eve
  Evelena Evelene Evelia Evelin Evelina Eveline Evelyn Evelyne Evelynn Evelynne Everlean Everlee
  Everleigh Everlena Everley Everly Everlyn Evette Evey Evia Eviana Evianna Evie Evita Evlyn Evolet
  Evone Evonne Evony Evy Exie Eydie Eyvonne Fabiana Fabienne Fabiola Fae Faiga Faigy Fairy Faith
  Faithe Faithlynn Faiza Falicia Falisha Fallon Fallyn Falon Falyn Falynn Fanchon Fancy Fannie Fanny
  Fanta Fantasia Fara Farah Farida Fariha Farrah Fatema Fatima Fatimah Fatma Fatou Fatoumata Fatuma
  Faustina Faviola Fawn Fay Faye Fayetta Fayrene Fayth Faythe Feather Felecia Felica Felicia
  Feliciana Felicita Felicitas Felicity Felipa Felisa Felisha Felita Female Fern Fernanda Fernande
  Ferne Fidelia Filomena Finleigh Fiona Fionna Fiorella Flannery Flavia Fleeta Fleta Flo Flonnie
  Flor Flora Florance Florence Florencia Florene Florentina Floretta Floria Florida Florie Florinda
  Florine Floris Florita Florrie Flossie Floy Floyce Floye Fonda Fontella Fradel Fraida Fraidy Fran
  Francena Francene Frances Francesca Franchesca Francheska Francia Francie Francies Francina
  Francine Francisca Francoise Franki Freda Fredda Frederica Fredericka Fredia Fredna Fredrica
  Fredricka Freeda Freida Freya Freyja Frida Frieda Frimet Fumiko Gabby Gabrianna Gabriela Gabriella
  Gabrielle Gabryella Gabryelle Gaby Gae Gaetana Gaia Gail Gaila Gaile Gala Galilea Gardenia
  Garnetta Garnette Gatha Gauri Gay Gaye Gayl Gayla Gayle Gayleen Gaylene Gaylynn Gaynell Gaynelle
  Geanna Gearldean Gearldine Geena Gema Gemma Gena Genavieve Genea Genell Genelle Genene Genesis
  Genessa Genessis Genetta Genette Geneva Genevia Genevie Genevieve Genevive Genia Genice Genie
  Genieve Genine Genise Genisis Genita Genna Gennesis Gennie Gennifer Genny Genora Genoveva Georgann
  Georganna Georganne Georgeann Georgeanna Georgeanne Georgena Georgene Georgetta Georgette Georgia
  Georgiana Georgiann Georgianna Georgianne Georgina Georgine Geovanna Geraldean Geraldene Geraldine
  Geraline Geralyn Geralynn Gerda Geri Gerianne Gerilyn Gerldine Gerline Gerri Gerrie Gertha Gertie
  Gertrude Getsemani Gia Giada Giana Gianella Gianina Gianna Giavanna Giavonna Gidget Gigi Gila
  Gilberta Gilda Gillian Gimena Gina Ginamarie Ginelle Ginette Ginger Gini Ginna Ginnie Ginny Gioia
  Gionna Giovana Giovanna Girl Gisel Gisela Gisele Gisell Gisella Giselle Gissel Gissele Gissell
  Gisselle Gita Gittel Gitty Giulia Giuliana Giulianna Giuseppina Gizelle Gladis Glady Gladyce
  Gladys Glee Glena Glenda Glendora Glendy Glenice Glenis Glenna Glennda Glenys Glinda Glori Gloria
  Gloriana Glorianna Glory Glynda Glynis Glynnis Goddess Golda Goldia Goldie Goldy Grabiela Grace
  Graceann Graceanne Gracee Gracelyn Gracelynn Gracey Graceyn Graci Gracia Gracie Graciela Graciella
  Gracy Gracyn Grayce Graycee Graycie Graziella Grecia Greenlee Gregoria Greta Gretchen Gretel
  Gretta Grettel Gricelda Grisel Griselda Guiliana Guillermina Guinevere Gurleen Guyla Gwen Gwenda
  Gwendalyn Gwendlyn Gwendolen Gwendolyn Gwendolynn Gweneth Gwenevere Gwenivere Gwenn Gwenyth
  Gwyndolyn Gwyneth Gwynne Gypsy Habiba Hadasa Hadassa Hadassah Haddie Hadeel Hadia Hadiya Hadiyah
  Hadlee Hadleigh Hadley Hadlie Hafsa Hafsah Haidee Hailee Haileigh Hailey Haili Hailie Hailley
  Haily Hailyn Haisley Hajar Hala Halee Haleigh Haley Hali Halia Halie Haliegh Halima Halimah Halina
  Halle Hallee Halley Halli Hallie Hally Hana Hanah Hanan Haneen Hanh Hania Haniya Hanna Hannah
  Hannia Harini Harlee Harleen Harleigh Harlene Harli Harlowe Harlynn Harmonee Harmoney Harmoni
  Harmonie Harmony Harolyn Harper Harriet Harriett Harrietta Harriette Haruka Hassie Hattie Havana
  Havanna Havilah Havyn Hawa Haya Hayat Haydee Hayle Haylea Haylee Haylei Hayleigh Hayley Hayli
  Haylie Hazel Hazle Heather Heaven Heavenlee Heavenleigh Heavenly Heavyn Heba Hedwig Hedy Heide
  Heidi Heidy Heily Helaina Helaine Helana Helen Helena Helene Helga Helina Hellen Heloise Helon
  Helyn Henna Hennessy Henny Henretta Henrietta Henriette Hensley Hera Herlinda Herma Hermelinda
  Hermina Hermine Herminia Hermione Hertha Hessie Hester Hettie Heydi Hiba Hiedi Hila Hilaria
  Hilarie Hilary Hilda Hildegard Hildegarde Hillary Hilma Hina Hinda Hindy Hira Hoda Hollee Holley
  Holli Hollie Holly Hollyann Hollye Hollyn Honesti Honesty Honey Honora Hope Hortencia Hortense
  Hortensia Hosanna Huda Hulda Huong Husna Hyacinth Hyla Iana Ianna Iantha Iasia Icie Icy Ida Idalia
  Idalis Idaly Idamae Idania Idell Idella Idelle Ieasha Ieisha Iesha Ieshia Ignacia Ijeoma Ikea Ila
  Ilah Ilana Ilaria Ilda Ilean Ileana Ileen Ilena Ilene Iliana Ilianna Illa Illiana Illyana Ilona
  Ilsa Ilse Ily Ilyana Ilyssa Ima Imaan Imagene Imani Imara Imelda Imo Imogen Imogene Imojean Imoni
  Ina Inaaya Inara Inaya Inayah India Indica Indie Indira Indra Indya Inell Ines Inessa Inez
  Infinity Inga Inge Ingeborg Inger Ingrid Inis Inna Ioanna Iola Iona Ione Iqra Iraida Irais Irasema
  Ireland Irelyn Irelynn Irena Irene Iriana Iridian Irina Irine Iris Irish Irlanda Irma Isabel
  Isabela Isabell Isabella Isabelle Isadora Isamar Isaura Isela Isha Ishani Ishika Ishita Isidora
  Isidra Isis Isla Isobel Isra Israa Issabella Isyss Ita Italia Italy Itzayana Itzel Iva Ivana
  Ivania Ivanka Ivanna Ivelisse Iveth Ivett Ivette Ivie Ivone Ivonne Ivy Ivyanna Ixchel Iyana Iyanah
  Iyanna Iyannah Iyla Iyona Iyonna Izabel Izabela Izabell Izabella Izabelle Izamar Izetta Izola
  Izora Izzabella Jabria Jacalyn Jacara Jacee Jacelyn Jacelynn Jacey Jaci Jacie Jacinda Jacinta
  Jackalyn Jackelin Jackeline Jackelyn Jackelyne Jacki Jacklin Jacklyn Jacklynn Jackqueline
  Jackquline Jaclyn Jaclynn Jacqlyn Jacqualine Jacqualyn Jacquelene Jacquelin Jacqueline Jacquelyn
  Jacquelyne Jacquelynn Jacquelynne Jacquetta Jacqui Jacquie Jacquiline Jacquita Jacqulin Jacquline
  Jacqulyn Jada Jadah Jadalyn Jadalynn Jade Jadelyn Jadelynn Jadeyn Jadie Jadira Jadynn Jadzia Jaeda
  Jaela Jaelah Jaelene Jaelle Jaelyn Jaelynn Jahaira Jahna Jahnae Jahniya Jahzara Jaia Jaicee Jaida
  Jaidah Jaide Jaila Jailah Jailee Jaileen Jailene Jailyne Jailynn Jaimee Jaimi Jaimie Jaimy Jaina
  Jaira Jaiya Jaiyana Jakara Jakayla Jakelin Jakeline Jakeria Jakhia Jakia Jakira Jakiya Jakiyah
  Jakya Jakyla Jakyra Jala Jalah Jalaya Jalayah Jalea Jaleah Jalee Jaleesa Jaleigh Jalena Jalene
  Jalesa Jalessa Jaleyah Jalia Jaliah Jalicia Jalina Jalisa Jalisha Jalissa Jaliya Jaliyah Jalynn
  Jalyssa Jama Jamaica Jamara Jamaria Jamaya Jamea Jamecia Jamee Jameela Jameelah Jameisha Jameka
  Jamela Jamelia Jamella Jameria Jamese Jamesetta Jamesha Jameshia Jamesia Jami Jamia Jamica
  Jamielee Jamielynn Jamika Jamila Jamilah Jamilet Jamileth Jamilia Jamilla Jamillah Jamilyn Jamira
  Jamirah Jamisha Jamiya Jamiyah Jamya Jamyah Jamye Jamyia Jamyla Jamyra Jana Janae Janai Janaiya
  Janalee Janalyn Janan Janasia Janay Janaya Janayah Janaye Jane Janea Janean Janeane Janece Janee
  Janeen Janeice Janel Janeli Janell Janella Janelle Janelly Janely Janene Janese Janesha Janessa
  Janet Janeth Janett Janetta Janette Janey Jani Jania Janiah Janica Janice Janie Janiece Janielle
  Janika Janina Janine Janique Janira Janis Janise Janisha Janissa Janita Janith Janiya Janiyah Jann
  Janna Jannah Jannat Janne Jannel Jannell Jannelle Jannet Janneth Jannett Jannette Janney Jannice
  Jannie Jannifer Jannine Jannis Janny January Janya Janyah Janyce Janyia Janyiah Janyla Janylah
  Jaquelin Jaqueline Jaquelyn Jaquetta Jaquita Jara Jarah Jarely Jaretzy Jaritza Jariyah Jasey Jasia
  Jasleen Jaslene Jaslin Jaslyn Jaslynn Jasmaine Jasmeen Jasmen Jasmin Jasmina Jasmine Jasmyn
  Jasmyne Jassmine Jatavia Jaunita Javonna Jaya Jayah Jayana Jayanna Jayci Jaycie Jayda Jaydah Jayde
  Jayla Jaylah Jaylani Jaylanie Jaylee Jayleen Jayleigh Jaylene Jayli Jayliana Jaylie Jayline
  Jaylinn Jaylynn Jaymee Jaymi Jayna Jayne Jaynee Jaynie Jayonna Jaysa Jazaria Jazel Jazelle Jaziyah
  Jazleen Jazlene Jazlin Jazlyn Jazlyne Jazlynn Jazmen Jazmin Jazmine Jazmyn Jazmyne Jazmynn Jazzlyn
  Jazzlynn Jazzmen Jazzmin Jazzmine Jazzmyn Jazzmyne Jean Jeana Jeanann Jeane Jeaneen Jeanell
  Jeanelle Jeanene Jeanett Jeanetta Jeanette Jeani Jeanice Jeanie Jeanine Jeanmarie Jeanna Jeanne
  Jeannene Jeannett Jeannetta Jeannette Jeannie Jeannine Jeena Jeimy Jelena Jelisa Jelissa Jemima
  Jemma Jena Jenae Jenah Jenai Jenalee Jenavieve Jenay Jenaya Jenea Jenean Jeneane Jenee Jeneen
  Jenel Jenell Jenelle Jenene Jenesis Jenessa Jenetta Jenette Jeneva Jenevieve Jeni Jeniah Jenica
  Jenice Jeniece Jenifer Jeniffer Jenika Jenilee Jenine Jenise Jenita Jeniyah Jenna Jennafer Jennah
  Jennalee Jennalyn Jennavieve Jenne Jennefer Jennell Jennelle Jennessa Jennett Jennetta Jennette
  Jenney Jenni Jennica Jennie Jennifer Jenniffer Jennifier Jennika Jennilee Jennine Jennipher Jenny
  Jennyfer Jera Jeraldine Jeralyn Jerelyn Jerene Jeri Jerica Jericka Jerika Jerilyn Jerilynn Jerlean
  Jerlene Jerline Jerolyn Jerra Jerri Jerrica Jerrie Jerrika Jerrilyn Jersey Jersie Jerusha Jerzie
  Jesenia Jesi Jesica Jesika Jeslyn Jessa Jessalyn Jessalynn Jessamine Jessamyn Jesseca Jesselyn
  Jessenia Jessia Jessica Jessicca Jessika Jessilyn Jesslyn Jesslynn Jessyca Jessyka Jestine Jesusa
  Jesusita Jetta Jettie Jewelia Jewels Jezabel Jezebel Jhene Jhoana Jiana Jianna Jil Jilian Jill
  Jillene Jillian Jillianne Jimena Jimmye Jina Jinger Jinnie Jinny Jiselle Jissel Jiya Jizelle Jlynn
  Joan Joana Joane Joani Joanie Joann Joanna Joanne Joannie Jobeth Jocelin Joceline Jocelyn Jocelyne
  Jocelynn Jocelynne Jocie Joclyn Jodean Jodee Jodell Jodene Jodi Jodine Joeann Joeanna Joei Joelene
  Joella Joelle Joellen Joellyn Joely Joelyn Joesphine Joetta Joette Johana Johanna Johannah Johanne
  Johna Johnae Johnelle Johnetta Johnette Johnisha Johnita Johnna Johnnye Johnsie Joi Joia Joice
  Joie Jolanda Jolee Joleen Joleigh Jolena Jolene Jolette Joli Jolie Jolina Jolinda Joline Jolisa
  Jolyn Jolynn Jolynne Jomarie Jonae Jonda Jone Jonell Jonelle Jonetta Jonette Joni Jonica Jonie
  Jonique Jonisha Jonita Jonna Jonni Jordana Jordann Jordanna Jordanne Jordyn Jordynn Jorene Joretta
  Jori Jorie Jorja Josalyn Josalynn Joscelyn Josee Josefa Josefina Josefine Joselin Joseline Joselyn
  Joselyne Joselynn Josephina Josephine Josetta Josette Joshlyn Joshlynn Josi Josie Josiephine
  Josilyn Joslin Joslyn Joslynn Josselin Josseline Josselyn Jossie Josslyn Journee Journei Journey
  Journi Journie Jovana Jovanna Jovie Jovita Jovonna Joy Joya Joyann Joyanna Joyce Joycelyn
  Joycelynn Joycie Joye Joylynn Jozette Jozie Jozlyn Jozlynn Juana Juanda Juanice Juanita Jubilee
  Judee Judi Judie Judit Judith Judy Judyth Julaine Julee Juleen Julene Juli Julia Juliana Juliane
  Juliann Julianna Julianne Julie Julieann Julieanna Julieanne Juliene Julienne Juliet Julieta
  Julieth Juliett Julietta Juliette Julina Julisa Julissa Juliza Jullie Julyssa Jumana Juna June
  Junia Juniper Junita Jurnee Justina Justine Justyne Kaaren Kabrina Kacee Kaci Kacie Kadance Kadee
  Kadejah Kadence Kadesha Kadi Kadiatou Kadie Kadija Kadijah Kady Kadynce Kae Kaedence Kaela Kaelah
  Kaelani Kaelee Kaeleigh Kaeley Kaeli Kaelie Kaely Kaelyn Kaelynn Kaetlyn Kahla Kahlan Kahlani
  Kahlia Kaia Kaiah Kaida Kaidance Kaija Kaila Kailah Kailani Kaile Kailea Kailee Kaileen Kailei
  Kaileigh Kailey Kaili Kailie Kaily Kailyn Kailynn Kaira Kairi Kaisa Kaisha Kaisley Kaitlan Kaitlen
  Kaitlin Kaitlyn Kaitlynn Kaitlynne Kaity Kaiya Kaiyah Kaja Kala Kalah Kalaya Kalayah Kalea Kaleah
  Kalee Kaleen Kaleena Kaleia Kaleigh Kaleigha Kalena Kalene Kaley Kaleyah Kali Kalia Kaliah Kaliana
  Kalie Kaliegh Kalila Kalilah Kalina Kalisa Kalise Kalisha Kalissa Kalista Kaliya Kaliyah Kallee
  Kalleigh Kalley Kalli Kallie Kalliope Kallista Kally Kaly Kalyn Kalynn Kalyssa Kalysta Kama Kamala
  Kamara Kamaria Kamaya Kamber Kambree Kambri Kambria Kambrie Kambry Kamea Kameelah Kamela Kamesha
  Kami Kamia Kamiah Kamie Kamika Kamila Kamilah Kamilla Kamille Kamira Kamisha Kamiya Kamiyah Kammi
  Kammie Kammy Kamora Kamree Kamri Kamrie Kamry Kamrynn Kamya Kamyah Kamyla Kamyra Kana Kanani
  Kandace Kandee Kandi Kandice Kandie Kandis Kandra Kandy Kandyce Kaneesha Kaneisha Kanesha Kaneshia
  Kania Kaniah Kanika Kanisha Kaniya Kaniyah Kansas Kanya Kaori Kapri Kara Karah Karalee Karaline
  Karalyn Karalynn Karee Kareema Kareena Karely Karen Karena Karene Karessa Kari Karia Kariah
  Kariana Kariann Karianna Karianne Karie Karilyn Karima Karimah Karime Karin Karina Karine Karinna
  Karis Karisa Karishma Karisma Karissa Karizma Karla Karlee Karleen Karleigh Karlene Karley Karli
  Karlie Karly Karlyn Karma Karman Karmen Karmin Karmyn Karna Karole Karolina Karoline Karolyn Karra
  Karrah Karren Karri Karrie Karrigan Karyl Karyme Karyn Karyna Karys Karyssa Kasandra Kasaundra
  Kasha Kashia Kasi Kasia Kasidy Kasie Kasondra Kassandra Kassaundra Kassey Kassi Kassia Kassidee
  Kassidi Kassidy Kassie Kassondra Kassy Kataleya Katalina Katana Katara Katarina Katarzyna Katasha
  Kate Katee Kateland Katelin Katelyn Katelyne Katelynn Katelynne Katera Kateri Katerin Katerina
  Katerine Katey Kathaleen Katharina Katharine Katharyn Kathe Katheleen Katherene Katherin Katherina
  Katherine Kathern Katheryn Katheryne Kathey Kathi Kathia Kathie Kathleen Kathleene Kathlene
  Kathlyn Kathlynn Kathren Kathrin Kathrina Kathrine Kathryn Kathryne Kathrynn Kathy Kathya
  Kathyleen Kathyrn Kati Katia Katiana Katie Katilyn Katina Katiria Katisha Katja Katlin Katlyn
  Katlynn Katrena Katrice Katrin Katrina Katrine Katrinia Katrinka Katryna Kattie Katty Katy Katya
  Katye Kavita Kavya Kawana Kawanda Kawanna Kay Kaya Kayana Kayanna Kaycee Kayci Kaycie Kaydance
  Kaydee Kaydence Kaye Kayla Kaylah Kaylana Kaylani Kaylea Kayleah Kaylee Kayleen Kaylei Kayleigh
  Kaylena Kaylene Kayley Kayli Kaylia Kayliana Kaylie Kaylin Kaylinn Kayln Kayloni Kayly Kaylyn
  Kaylynn Kaylynne Kayonna Kayra Kayse Kaysha Kaysi Kaysie Kayte Kaytie Kaytlin Kaytlyn Kaytlynn
  Kaziah Kea Keaira Keairra Keala Kealani Kealy Keana Keandra Keani Keanna Keara Kearra Kearsten
  Kearstin Kearston Keasha Keasia Kecia Kedra Keela Keelee Keeley Keeli Keelie Keely Keena Keera
  Keesha Keeva Kehlani Keia Keiana Keianna Keiara Keiko Keila Keilah Keilana Keilani Keilee Keiley
  Keilly Keily Keiona Keionna Keira Keirra Keirsten Keirstin Keiry Keisha Keisy Keitha Kela Kelani
  Kelcee Kelci Kelcie Kelcy Keleigh Keli Kelia Kelis Kelise Kelisha Kella Kelle Kellee Kelleen
  Kelleigh Kellene Kelli Kelliann Kellianne Kellie Kellsey Kellsie Kellyann Kellyanne Kellye Kellyn
  Kelsea Kelsee Kelsey Kelsi Kelsie Kelsy Kemberly Kemora Kemya Kena Kenadee Kenadi Kenadie Kenady
  Kenda Kendahl Kendalyn Kendi Kendra Kendrah Kendrea Kendria Kendy Kendyl Kendyll Kenedi Kenedy
  Keneisha Kenesha Kenia Kenisha Keniya Keniyah Kenlee Kenleigh Kenli Kenlie Kenna Kennadee Kennadi
  Kennadie Kennady Kennedi Kennedie Kennedy Kennetha Kennia Kennisha Kennya Kensey Kensi Kensie
  Kensington Kenslee Kensleigh Kensley Kenya Kenyetta Kenza Kenzee Kenzi Kenzie Kenzington Kenzlee
  Kenzleigh Kenzley Kenzlie Kenzy Keona Keondra Keonna Keosha Kera Keren Kerensa Keri Keria Keriann
  Kerianne Kerigan Kerissa Kerra Kerri Kerriann Kerrianne Kerrie Kerrigan Kerrin Kersten Kerstin
  Kerstyn Kesha Keshawna Keshia Kesia Kesley Kessa Keturah Keva Kevina Keya Keyaira Keyana Keyanna
  Keyara Keyasia Keyera Keyla Keylee Keyli Keyna Keyona Keyonna Keyra Keyri Keysha Kezia Keziah
  Khadija Khadijah Khaila Khalani Khaleesi Khalia Khaliah Khalilah Khaliyah Khara Kharma Khayla
  Kherington Khia Khiara Khloe Khloee Khloey Khloie Khristina Khristine Khushi Khyla Khylee Khylie
  Kia Kiah Kiahna Kiaira Kiana Kiandra Kiani Kianna Kiara Kiarah Kiarra Kiauna Kiaya Kieara Kiele
  Kiely Kiera Kierra Kierstan Kiersten Kierstin Kierston Kierstyn Kiesha Kiki Kila Kilee Kileigh
  Kiley Kimara Kimaya Kimbely Kimber Kimberely Kimberle Kimberlea Kimberlee Kimberleigh Kimberley
  Kimberli Kimberlie Kimberlin Kimberly Kimberlyn Kimberlynn Kimbery Kimbley Kimbra Kimerly Kimia
  Kimiko Kimmie Kimora Kimya Kina Kindall Kindle Kindra Kinlee Kinleigh Kinley Kinsey Kinslee
  Kinsleigh Kinsley Kinzie Kinzlee Kinzley Kiona Kionna Kira Kirah Kiri Kirra Kirstan Kirsten Kirsti
  Kirstie Kirstin Kirsty Kirstyn Kisa Kisha Kitana Kittie Kitty Kiva Kiya Kiyah Kiyana Kiyanna
  Kiyoko Kiyomi Kizzie Kizzy Klaire Klara Klarissa Klaudia Kloe Kloee Kloey Kloie Klynn Kolleen
  Komal Konnie Konstantina Kora Korah Koral Koreen Korena Kori Korin Korina Korinne Korra Korri
  Korrie Korrin Korrine Kortnee Kortney Kortni Kortnie Koryn Korynn Kourtnee Kourtney Kourtni
  Kourtnie Krisann Krisha Krislyn Krislynn Krissa Krissie Krissy Krista Kristal Kristalyn Kriste
  Kristee Kristeen Kristel Kristen Kristena Kristene Kristi Kristia Kristiana Kristianna Kristie
  Kristin Kristina Kristine Kristle Kristy Kristyn Kristyna Krizia Krupa Krysta Krystal Krystalyn
  Krystel Krysten Krysti Krystie Krystin Krystina Krystine Krystle Krystyn Krystyna Ksenia Kurstin
  Kya Kyah Kyana Kyanna Kyara Kyasia Kyera Kyesha Kyia Kyla Kylah Kylea Kyleah Kylee Kyleen Kylei
  Kyleigh Kylene Kyley Kyli Kylia Kylie Kyliee Kyliegh Kylynn Kymber Kymberlee Kymberli Kymberly
  Kymora Kyna Kyndal Kyndall Kyndel Kyndell Kyndle Kyndra Kynlee Kynleigh Kynley Kynlie Kynnedi
  Kynnedy Kynslee Kynsley Kynzie Kynzlee Kyonna Kyra Kyrah Kyria Kyrsten Kyrstin Kysha Labria Lace
  Lacee Lacey Lachandra Lachelle Laci Lacie Lacinda Lacresha Lacretia Lacrisha Ladawn Ladean Ladena
  Ladona Ladonna Ladora Lady Laela Lafonda Lagina Lahoma Laia Laiba Laikyn Laila Lailah Lailani
  Laina Lainee Lainey Lainie Laisha Laiyah Lajean Lajuana Lajune Lakayla Lakecia Lakeesha Lakeia
  Lakeisha Lakeitha Lakelyn Lakelynn Lakendra Lakenya Lakesha Lakeshia Lakesia Laketa Lakeya
  Lakeysha Lakia Lakiesha Lakira Lakisha Lakita Lakiya Lakshmi Lakyn Lala Lalita Lama Lamaria Lamaya
  Lameka Lamesha Lamia Lamiya Lamiyah Lamonica Lamya Lana Lanae Lanai Lanay Lanaya Landa Landra
  Landree Landri Landrie Lanea Lanee Laneisha Lanelle Lanesha Lanessa Lanetta Lanette Laney Lani
  Lania Laniah Lanie Laniece Lanika Lanise Lanisha Lanita Laniya Laniyah Lanna Lannette Lanora Lanya
  Lanyah Laporsha Laquana Laquanda Laquandra Laquasha Laquesha Laqueta Laquetta Laquinta Laquisha
  Laquita Laquitta Lara Larae Laraine Laree Lareina Larena Larene Laresa Laretta Larhonda Lari
  Lariah Larina Larinda Larisa Larissa Larita Lariyah Laronda Larraine Laryssa Lasandra Lasha Lashae
  Lashana Lashanda Lashandra Lashanna Lashanta Lashauna Lashaunda Lashaundra Lashawna Lashawnda
  Lashay Lashayla Lashea Lasheena Lashell Lashelle Lashona Lashonda Lashondra Lashonna Lashunda
  Lashundra Lasondra Lasonia Lasonja Lasonya Lassie Latania Latanya Latara Latarsha Latasha Latashia
  Latasia Latavia Lataya Lateasha Latecia Lateefah Lateesha Lateisha Latesha Lateshia Latia Laticia
  Latifa Latifah Latika Latina Latisa Latisha Latishia Latitia Latonia Latonja Latonya Latora
  Latoria Latorya Latosha Latoshia Latoya Latoyia Latrece Latrecia Latrenda Latresa Latrese Latresha
  Latrica Latrice Latricia Latrina Latrisha Launa Laura Lauraine Laural Lauralee Lauran Laure Lauree
  Laureen Laurel Lauren Laurena Laurene Lauretta Laurette Lauri Laurie Laurieann Laurinda Laurine
  Laurissa Laurita Laury Lauryn Laurynn Lavada Lavanda Laveda Lavena Lavender Lavenia Lavera Laverna
  Laveta Lavetta Lavette Lavina Lavinia Lavita Lavona Lavonda Lavonia Lavonna Lavonne Lawana Lawanda
  Lawanna Lawren Laya Layah Layal Layan Layana Laycee Laykin Layla Laylah Laylani Layna Laynee
  Laynie Laysha Lazaria Lea Leaann Leah Leaha Leala Leana Leandra Leandrea Leane Leann Leanna Leanne
  Leanora Leanore Leasa Leasia Leatha Leatrice Lecia Leda Ledora Leea Leeah Leeana Leeann Leeanna
  Leeanne Leela Leen Leena Leesa Leesha Leetta Leeya Leeza Legaci Lei Leia Leiah Leiana Leianna
  Leida Leidy Leigha Leighann Leighanna Leighanne Leighla Leila Leilah Leilana Leilani Leilanie
  Leilany Leina Leisa Leisha Leita Leitha Lejla Lekeisha Lekesha Lekeshia Lekisha Lela Lelah Lelani
  Lelia Lella Lena Lenae Lenda Lenee Lenette Leni Lenice Lenise Lenita Lenna Lenora Lenore Leocadia
  Leola Leoma Leona Leonarda Leondra Leone Leonela Leonia Leonie Leonna Leonor Leonora Leonore
  Leontine Leora Leota Lequita Lera Lesa Lesha Leshia Lesia Leslee Lesleigh Lesli Leslieann Lesly
  Leslye Lessie Lessly Lesta Leta Letecia Letha Lethia Leticia Letisha Letisia Letitia Letrice
  Letricia Letta Letticia Lettie Letty Levina Levonia Lexa Lexi Lexia Lexie Lexis Lexus Lexy Leya
  Leyah Leydi Leyla Leylah Leylani Leyna Lezlee Lezlie Lezly Lia Liah Liana Liane Liani Liann Lianna
  Lianne Liara Liat Liba Libbie Libby Liberty Librada Licia Lida Liddie Lidia Lien Liesel Liesl
  Ligia Liisa Lila Lilah Lilee Lili Lilia Lilian Liliana Liliane Liliann Lilianna Lilianne Lilibeth
  Lilie Lilith Liliya Lilla Lillee Lilli Lillia Lilliam Lillian Lilliana Lilliann Lillianna
  Lillianne Lillie Lillith Lilly Lillyan Lillyana Lillyann Lillyanna Lillyanne Lily Lilyan Lilyana
  Lilyann Lilyanna Lilyanne Lilybeth Lina Linda Linde Lindi Lindia Lindsay Lindsey Lindsi Lindsie
  Lindsy Linette Linley Linna Linnea Linnette Linsay Linsey Linzi Liora Lisa Lisaann Lisabeth
  Lisamarie Lisandra Lisanne Lisbet Lisbeth Lise Liset Liseth Lisett Lisette Lisha Lissa Lisset
  Lissete Lisseth Lissett Lissette Lita Litzi Litzy Liv Livia Liya Liyah Liyana Liz Liza Lizabeth
  Lizandra Lizanne Lizbet Lizbeth Lizet Lizeth Lizett Lizette Lizmarie Lizzet Lizzeth Lizzette
  Lizzie Lizzy Lluvia Loa Loan Loetta Logann Loida Lois Loise Lola Loleta Lolita Lollie Loma Lona
  Londa Londyn Londynn Loni Lonita Lonna Lonni Lora Loraine Loralee Loralei Loralie Lorayne Lore
  Loreal Lorean Loree Loreen Lorelai Lorelei Loreli Lorelle Lorena Lorenda Lorene Loreta Loretha
  Loretta Lorette Loretto Lori Loria Loriann Lorianne Lorie Lorien Lorilee Lorina Lorinda Lorine
  Lorisa Lorissa Lorita Lorna Lorra Lorrain Lorraine Lorrayne Lorre Lorrene Lorretta Lorri Lorriane
  Lorrie Lorrine Loryn Lossie Lotoya Lottie Lotus Louann Louanna Louanne Louella Louellen Louetta
  Louisa Louise Loura Lourdes Lourie Louvenia Lovella Lovely Lovenia Lovetta Lovette Lovey Lovina
  Lowanda Loyola Ltanya Lu Luana Luann Luanna Luanne Luba Luberta Lubertha Lucero Luci Lucia Luciana
  Lucianna Lucie Lucienne Lucila Lucile Lucilla Lucille Lucina Lucinda Lucrecia Lucretia Lucy
  Ludivina Luella Luellen Luetta Lugenia Luisa Luisana Luise Luiza Lula Lulu Luna Lundyn Lupita Lura
  Lurdes Lurene Luretha Lurlene Lurline Lus Lutricia Luvenia Luz Luzmaria Lya Lyana Lyanna Lyanne
  Lyda Lydia Lyla Lylah Lyllian Lyna Lynae Lynda Lynde Lyndee Lyndi Lyndia Lyndie Lyndsay Lyndsey
  Lyndsi Lyndsie Lyndsy Lynelle Lynett Lynetta Lynette Lynlee Lynley Lynna Lynnae Lynnda Lynne
  Lynnea Lynnell Lynnetta Lynnette Lynnlee Lynnsey Lynsey Lynsi Lynsie Lynzee Lynzi Lynzie Lyra
  Lyrica Lysa Lysandra Lysette Lyssa Lyvia Lyza Ma Maayan Mabel Mabelle Mable Macayla Macee Macel
  Macey Machaela Machell Machelle Maci Macie Mackayla Mackenna Mackensie Mackenzee Mackenzi
  Mackenzie Mackinzie Macy Madai Madalena Madalene Madalin Madaline Madalyn Madalyne Madalynn
  Madalynne Maddalena Maddalyn Maddelyn Maddi Maddie Maddilyn Maddilynn Maddisen Maddison Maddisyn
  Maddy Maddyn Maddyson Madelaine Madeleine Madelene Madeliene Madelin Madeline Madelon Madelyn
  Madelyne Madelynn Madelynne Madge Madie Madigan Madilyn Madilynn Madilynne Madina Madisen Madison
  Madisson Madisyn Madlyn Madolyn Madonna Madylin Madysen Madyson Mae Maebell Maebelle Maegan Maegen
  Maeghan Maelee Maeleigh Maelyn Maelynn Maeva Maeve Mafalda Magalene Magali Magaline Magaly Magan
  Magda Magdalen Magdalena Magdalene Magdaline Magdalyn Magdeline Magen Maggi Maggie Maggy Maghan
  Magnolia Maha Mahala Mahalia Mahayla Mahealani Maheen Mahi Mahima Mahina Mahlia Mahnoor Mahogany
  Mai Maia Maiah Maida Maija Maila Maile Mailee Mailey Maily Mailyn Maimouna Maira Maire Mairead
  Mairin Maisey Maisha Maisie Maisy Maisyn Maite Maiya Maiyah Maizie Maizy Maja Majorie Makaela
  Makaila Makailah Makaiya Makala Makalah Makaya Makayla Makaylah Makaylee Makeba Makeda Makena
  Makenna Makennah Makensie Makenzee Makenzi Makenzie Makenzy Makesha Makhia Makia Makinley Makinzie
  Makisha Makiya Makiyah Makya Makyah Makyia Makyla Makylah Makynlee Makynna Makynzie Mala Malaika
  Malaina Malak Malana Malani Malanie Malarie Malasia Malaya Malayah Malayna Malaysha Malaysia Malea
  Maleah Maleena Maleia Maleigha Malena Maleny Malerie Maleya Maleyah Mali Malia Maliah Maliha
  Malika Malikah Malina Malinda Malisa Malisha Malissa Maliya Maliyah Malka Malky Mallary Mallery
  Mallori Mallorie Mallory Malori Malorie Malory Malvina Malynda Mamie Mammie Manal Manar Manda
  Mandee Mandi Mandie Mandy Manha Manisha Maniya Maniyah Manon Mansi Manuela Manuelita Manuella
  Manya Maple Mara Marah Maralee Maralyn Maram Maranda Maraya Marbella Marcee Marcela Marcelene
  Marcelina Marceline Marcella Marcelle Marcelline Marcelyn Marcene Marcey Marche Marchell Marchelle
  Marcheta Marci Marcia Marcie Marcile Marcille Marcine Marcy Mardell Mardella Mardelle Mardi Marea
  Maree Mareli Marely Marelyn Maren Marena Maresa Maressa Maretta Margaree Margaret Margareta
  Margarete Margarett Margaretta Margarette Margarita Margarite Margart Margaux Marge Margeaux
  Margene Margeret Margert Margery Margherita Margie Margit Margo Margorie Margot Margret Margrett
  Margretta Margrette Marguerita Marguerite Margueritte Marguita Margurite Margy Mari Maria
  Mariadejesus Mariadelcarmen Mariaelena Mariafernanda Mariaguadalupe Mariah Mariaisabel Mariajose
  Marialuisa Mariam Mariama Marian Mariana Mariane Marianela Mariann Marianna Marianne Maribel
  Maribell Maribella Maribelle Maribeth Marica Maricarmen Maricel Maricela Maricella Maricruz Marie
  Mariea Mariel Mariela Marielena Mariella Marielle Mariellen Mariely Marietta Mariette Marigold
  Marija Marijane Marijo Marika Mariko Marilee Marilena Marilin Marilla Marillyn Marilou Marilu
  Marily Marilyn Marilynn Marilynne Marina Marinda Marine Marinna Marionna Maris Marisa Marisabel
  Marisel Marisela Marisella Marisha Mariska Marisol Marissa Marit Marita Maritsa Maritza Marivel
  Mariya Mariyah Mariza Marja Marjean Marjie Marjorie Marjory Markayla Markeeta Markeisha Markesha
  Markeshia Marketa Marketta Markia Markisha Markita Marla Marlaina Marlana Marlane Marlayna Marlea
  Marlee Marleen Marlei Marleigh Marlena Marlene Marleni Marlenne Marleny Marli Marlie Marlina
  Marlinda Marline Marlis Marlisa Marlissa Marly Marlyce Marlyne Marlynn Marlys Marna Marne Marnee
  Marney Marni Marnie Marnita Marolyn Marquerite Marquesha Marquetta Marquia Marquisha Marquita
  Marquitta Marriah Marrisa Marrissa Marry Marsha Marshae Marshay Marshelle Marta Martha Marti
  Martika Martina Martinique Martisha Marva Marvella Marvene Marvina Marvine Marwa Mary Marya Maryah
  Maryalice Maryam Maryan Maryana Maryann Maryanna Maryanne Marybel Marybell Marybelle Marybeth
  Marycatherine Maryclaire Marycruz Marye Maryelizabeth Maryella Maryellen Maryetta Maryfrances
  Marygrace Maryhelen Maryjane Maryjean Maryjo Marykate Marykatherine Marykathryn Marykay Marylee
  Marylin Maryln Marylou Marylouise Marylu Marylyn Marylynn Marymargaret Maryn Maryrose Marysa
  Marysol Maryssa Marysue Marzella Masako Masha Mashayla Massiel Mataya Matea Mathilda Mathilde
  Matia Matilda Matilde Matilyn Mattea Matti Mattie Mattilyn Mattison Maud Maude Maudie Maudine
  Maura Maureen Maurene Mauricia Maurine Maurissa Maurita Mavis Maxcine Maxene Maxine May Maya Mayah
  Mayar Maybell Maybelle Maybelline Mayce Maycee Mayci Maycie Mayda Maye Mayela Mayeli Maygan Mayla
  Maylani Maylee Mayleen Mayleigh Maylen Maylene Maylie Maylin Maylynn Mayme Mayola Mayra Mayrin
  Maysa Mayte Mayumi Mayzie Mazie Mazzy Mccall Mckayla Mckaylee Mckell Mckena Mckenna Mckennah
  Mckensie Mckenzee Mckenzi Mckenzie Mckenzy Mckinlee Mckinsey Mckinzie Mckynlee Mckynzie Mea Meadow
  Meagan Meagen Meaghan Meah Meara Mechele Mechell Mechelle Meda Medha Medina Medora Meegan Meena
  Meera Meg Megan Megann Megen Meggan Meggie Megha Meghan Meghana Meghann Meghna Megumi Megyn Meher
  Mehgan Mei Meia Meighan Meika Meilani Meira Meisha Meka Mekayla Mekenzie Mela Melaina Melaine
  Melana Melanee Melaney Melani Melania Melanie Melannie Melanny Melany Melayna Melba Melda Mele
  Melea Meleah Melena Melenie Meleny Melessa Melia Meliah Melida Melina Melinda Melisa Melisha
  Melissa Melissia Melita Meliza Mellanie Mellany Mellie Mellisa Mellissa Mellody Melodee Melodi
  Melodie Melody Melodye Meloney Melonie Melony Melrose Melva Melvia Melvina Melynda Melyssa Memory
  Mendi Mennie Menucha Meosha Meranda Merari Merary Mercades Mercede Mercedes Mercedez Merci Mercy
  Meredith Meredyth Meri Meriah Meriam Meribeth Merida Merideth Meridith Merilee Merilyn Merinda
  Merisa Merissa Merita Merlene Merlinda Merline Merna Merri Merrie Merrilee Merrily Merrilyn Merry
  Mersadies Mertie Mery Meryem Meryl Mesa Mesha Meshell Meta Metta Meya Meyah Mi Mia Miabella Miah
  Miana Miangel Mianna Miasia Micaela Micayla Michaela Michaele Michaelene Michaeline Michaella
  Michaelle Michaelyn Michala Michalene Michayla Micheala Michela Michele Michelene Michelina
  Micheline Michell Michella Michelle Michiko Michon Mickaela Mickayla Mickenzie Micki Micole Midge
  Midori Miesha Migdalia Mignon Mihika Mikaela Mikaella Mikaila Mikala Mikalah Mikaya Mikayla
  Mikaylah Mikela Mikelle Mikenna Mikenzie Mikhaila Miki Mikia Mikiyah Mikka Mikki Mikyla Mila
  Milagro Milagros Milah Milana Milani Milania Milca Milda Mildred Mileena Milena Miley Miliana
  Miliani Milinda Milissa Milka Milla Millicent Millie Milly Mily Mimi Mina Minda Mindee Mindi
  Mindie Mindy Minerva Minette Minna Minnie Minta Mira Mirabel Mirabella Mirabelle Miracle Mirah
  Miranda Miraya Mireille Mirel Mirella Mireya Miri Miriah Miriam Mirian Mirka Mirna Miroslava Mirta
  Mirtha Miryam Misa Mischelle Mishell Mishelle Mishka Missie Missouri Missy Misti Mistie Misty
  Mitra Mittie Mitzi Mitzie Mitzy Miya Miyah Miyana Miyoko Mkayla Moana Modena Modesta Modesty
  Moesha Moira Mollee Molli Mollie Molly Mona Monae Monalisa Monay Moncia Mone Monee Monesha Monet
  Monette Monic Monica Monifa Monigue Monika Moniqua Monique Monisha Monita Monna Monserrat
  Monserrath Montanna Montserrat Monya Monzerrat Mora Morelia Morgana Morgann Morganne Morghan
  Morgyn Moria Moriah Morrigan Mossie Moya Mozella Mozelle Muna Munira Muriel Murlene Mya Myah Myana
  Myanna Myasia Mychelle Myeisha Myesha Myeshia Myia Myiah Myiesha Myisha Mykaela Mykaila Mykala
  Mykayla Mykenzie Mykia Myla Mylah Myleah Mylee Myleigh Mylene Mylie Mylinda Myra Myracle Myrah
  Myranda Myria Myriah Myriam Myrka Myrna Myrta Myrtice Myrtie Myrtis Myrtle Mysha Mysti Mystique
  Nabiha Nabila Nachelle Nacole Nada Nadean Nadeen Nadene Nadia Nadiah Nadina Nadine Nadira Nadirah
  Nadiya Nadiyah Nadja Nadya Nadyne Naeemah Nafisa Nahla Nahomi Nahomy Naia Naida Naidelyn Naila
  Nailah Nailea Naima Naimah Naina Naiomi Naira Nairobi Naisha Naiya Naja Najah Najla Najma Najwa
  Nakayla Nakeisha Nakesha Nakeshia Nakeya Nakiah Nakira Nakisha Nakita Nakiya Nakiyah Nakya Nakyla
  Nala Nalah Nalani Nalia Naliyah Nalleli Nallely Nami Nan Nance Nancee Nancey Nanci Nancie Nancy
  Nancyann Nancye Nandi Nandini Nanette Nani Nannette Nannie Naoma Naomi Naomia Naomie Naomy Nara
  Narda Nariah Narissa Nariyah Nasha Nashla Nasia Nastasha Nastasia Nastassia Nastassja Nasya
  Natacha Natalee Nataleigh Nataley Natali Natalia Natalie Natalina Nataliya Natallie Natally Nataly
  Natalya Natalyn Natania Natanya Natarsha Natascha Natasha Natashia Natasia Natassia Natavia Nataya
  Nathali Nathalia Nathalie Nathaly Nathania Natia Natilee Natisha Natosha Natoshia Natoya Naudia
  Nautica Nava Navaeh Naveah Navia Navya Nawal Naya Nayah Nayana Naydelin Nayeli Nayelie Nayelis
  Nayelli Nayelly Nayely Nayla Naylah Naylani Naylea Nayomi Naysa Ndeye Neah Neala Nechama Necia
  Necole Neda Nedra Neela Neena Nefertari Nefertiti Neha Neida Neila Neisha Neita Nekia Nekisha
  Nelda Nelia Nelida Nell Nella Nelle Nellie Nelly Nelma Nelta Nelva Nelwyn Nely Nena Neola Neoma
  Neomi Neomia Nereida Nereyda Neriah Nerissa Nesha Nessa Neta Netanya Netta Nettie Neva Nevaeh
  Nevaeha Neve Neveah Neyda Neysa Ngoc Ngozi Nhi Nia Niah Niamh Niara Niasia Niccole Nichele
  Nichelle Nichol Nichole Nicholette Nicholle Nicki Nickole Nicol Nicolasa Nicole Nicoletta
  Nicolette Nicolina Nicolle Nicollette Nida Nidhi Nidia Niema Niesha Nigeria Nija Nika Nikayla
  Nikesha Nikeya Niki Nikia Nikisha Nikiya Nikka Nikki Nikkia Nikkie Nikkita Nikkole Nikol Nikole
  Nikolette Nila Nilah Nilda Nilsa Nina Ninette Ninfa Niomi Nira Nirvana Nisa Nisha Nishka Nissa
  Nissi Nita Nithya Nitya Nitza Nivea Nivia Niya Niyah Niyla Niylah Nizhoni Nneka Noami Noelani
  Noelia Noella Noelle Noely Noemi Noemy Nohely Nohemi Nola Noma Nona Noni Nonie Nonnie Noora Nora
  Norah Noralee Noreen Norene Nori Norine Norita Norma Normajean Noura Nova Novalee Novaleigh
  Novella November Nubia Nuha Nura Nuria Nuvia Nya Nyah Nyana Nyasha Nyasia Nycole Nydia Nyeisha
  Nyema Nyesha Nyia Nyisha Nykeria Nykia Nyla Nylah Nyoka Nyomi Nyra Nyree Nyssa Oakleigh Oaklyn
  Oaklynn Oceana Octavia October Odalis Odalys Odelia Odella Odessa Odessia Odetta Odette Odilia
  Odyssey Ofelia Ofilia Oksana Ola Olean Olena Olene Oleta Oletha Olevia Olga Olinda Oliva Olive
  Olivea Olivette Olivia Oliviah Olympia Olyvia Oma Omayra Omie Ona Onalee Ondrea Oneda Oneida
  Oneita Oneta Onika Onita Onna Oona Opal Ophelia Oralee Oralia Orelia Orene Oretha Oriana Orianna
  Orlean Orly Orma Orpha Otelia Othella Otila Otilia Ouida Oumou Ozella Pa Paetyn Paige Paislee
  Paisleigh Paisley Paiten Paityn Paizlee Paizley Palma Palmira Paloma Pam Pamala Pamela Pamelia
  Pamella Pamila Pamla Pamula Panagiota Pandora Pang Pansy Paola Paradise Paralee Pari Parisa
  Parthenia Pascale Passion Pati Patience Patra Patrecia Patria Patrica Patrice Patricia Patrina
  Patrisha Patrisia Patrizia Patsey Patsie Patsy Patt Patti Pattie Patty Paula Paulene Pauletta
  Paulette Paulina Pauline Paulita Payal Payge Paytin Paytyn Peaches Pearl Pearla Pearle Pearlean
  Pearlene Pearlie Pearline Pebbles Pecola Pecolia Peg Peggi Peggie Peggy Peighton Penelope Penina
  Penne Penney Penni Pennie Penny Pepper Percilla Perel Peri Perl Perla Perri Persephone Persia
  Pessy Petra Petrina Phaedra Phebe Pheobe Philicia Philippa Phillis Philomena Phoebe Phylicia
  Phylis Phyliss Phyllis Phylliss Pia Pinkie Piper Pippa Pixie Pola Polina Pollie Polly Pollyanna
  Pooja Poppy Porcha Porche Porchia Porscha Porsche Porsha Porshia Portia Prachi Pranavi Precilla
  Precious Prescilla Preslee Presleigh Presli Preslie Pricila Pricilla Primrose Princella Princess
  Priscella Priscila Priscilla Priscillia Prisha Prisila Prisilla Priya Priyanka Promise Providence
  Prudence Puja Pyper Qiana Quanda Quanesha Quanisha Quanita Queen Queena Queenie Quetzalli Quiana
  Quianna Quinesha Quintella Quintina Rabecca Rabia Rachael Rachal Racheal Rachel Rachele Rachell
  Rachelle Racine Racquel Radha Radhika Rae Raeann Raeanna Raeanne Raechel Raechelle Raegan Raegen
  Raelee Raeleen Raeleigh Raelene Raelin Raelyn Raelynn Raelynne Raena Raeven Raevyn Rafaela
  Rafaella Raffaela Ragen Rahaf Rahel Rahma Raigan Railey Railyn Railynn Raina Rainbow Rainee Rainie
  Rainy Raisa Raissa Raizel Raizy Rakia Rakiya Rakiyah Ramiah Ramiyah Ramona Ramonita Ramya Rana
  Ranae Randa Randee Randi Ranee Raneem Ranelle Ranesha Rania Ranisha Ranita Raniya Raniyah Ranya
  Raphaela Raquel Raquelle Rasha Rashanda Rasheda Rasheeda Rasheedah Rashel Rashell Rashelle Rashida
  Rashonda Raveen Raven Ravyn Rawan Raya Rayah Rayana Rayann Rayanna Rayanne Raychel Raychelle
  Rayetta Raygan Rayla Raylee Rayleen Rayleigh Raylene Raylyn Raylynn Rayma Raymona Rayna Raynee
  Raynette Rayonna Rayven Razan Rea Reaghan Reana Reann Reanna Reanne Reatha Reather Reba Rebbeca
  Rebbecca Rebeca Rebecca Rebeccah Rebecka Rebeckah Rebeka Rebekah Rebekka Rebekkah Rechelle Reem
  Reema Reena Reesa Reeva Refugia Regena Regenia Reghan Regina Reginae Regine Reginia Reiko Reina
  Reita Relda Rella Rema Remona Remonia Rena Renada Renae Renata Renate Renatta Renay Renda Renea
  Renee Renelle Renesha Renesmee Renetta Renette Renia Renie Renisha Renita Renna Renne Reola Resa
  Reshma Ressie Reta Retha Retta Reva Revonda Reya Reyanna Reyna Rhea Rheagan Rheanna Rheannon Rheba
  Rhema Rheta Rhetta Rhiana Rhianna Rhiannon Rhoda Rhona Rhonda Rhyleigh Rhylie Ria Riah Riana Riane
  Riann Rianna Rianne Rica Ricarda Richa Richele Richelle Rickia Rida Riddhi Rielle Rifka Rifky
  Rihana Rihanna Rika Rikki Rileigh Rilla Rilynn Rima Rina Rinda Riona Risa Rise Risha Rishika Rita
  Ritika Riva Rivka Rivkah Rivky Riya Riyah Roanna Robbye Robbyn Roberta Robertha Robina Robinette
  Robyn Robyne Robynn Rochel Rochele Rochell Rochelle Rocio Roena Rogene Roisin Rolanda Rolande
  Rolinda Rolonda Roma Romana Romayne Romelia Romi Romina Romona Romy Rona Ronda Rondi Ronee
  Roneisha Ronesha Ronetta Ronette Ronica Ronika Ronisha Ronita Ronna Ronnette Ronni Rori Rorie Rosa
  Rosabel Rosabella Rosabelle Rosaisela Rosalba Rosalea Rosalee Rosaleen Rosaleigh Rosalene Rosalia
  Rosalie Rosalin Rosalina Rosalind Rosalinda Rosaline Rosalva Rosalyn Rosalynn Rosamaria Rosamond
  Rosana Rosann Rosanna Rosanne Rosaria Rosary Rosaura Rose Roseann Roseanna Roseanne Rosebud
  Roselee Roselia Roselie Roselin Roseline Rosella Roselle Rosellen Roselyn Roselynn Rosemarie
  Rosemary Rosena Rosenda Rosetta Rosette Rosey Roshanda Roshell Roshelle Roshni Roshonda Roshunda
  Rosia Rosie Rosiland Rosilyn Rosina Rosio Rosita Roslyn Roslynn Rossana Rosslyn Rossy Rosy Rowena
  Roxan Roxana Roxane Roxann Roxanna Roxanne Roxi Roxie Roxy Roya Royalty Rozalyn Rozanne Rozella
  Rozena Rozetta Rozlyn Rozlynn Ruba Rubbie Rubi Rubie Rubina Ruby Rubye Rufina Ruhi Rut Ruth Rutha
  Ruthann Ruthanna Ruthanne Ruthe Ruther Ruthie Ruthy Rya Ryah Ryane Ryann Ryanna Ryanne Ryla Rylea
  Rylee Rylei Ryleigh Ryli Rylie Rylynn Saadia Saanvi Saba Sabah Sabella Sabina Sabine Sable Sabra
  Sabreen Sabreena Sabrena Sabria Sabrina Sabryna Sachi Sachiko Sada Sadaf Saddie Sade Sadee Sadi
  Sadia Sadie Sadye Safa Saffron Safia Safiya Safiyah Safiyyah Sahana Sahar Sahara Sahasra Sahira
  Sahra Saida Saige Saima Saira Saisha Saja Sakeena Sakina Sakinah Sakura Saleen Saleena Salena
  Salima Salina Saliyah Salli Sallie Sally Sallyann Sallye Salma Saloma Saloni Salwa Sama Samaira
  Samaiya Samanatha Samanta Samantha Samanthia Samara Samarah Samaria Samatha Samaya Samayah Sameera
  Sameerah Samella Samera Samia Samiah Samiha Samina Samira Samirah Samiya Samiyah Sammantha Sammi
  Sammye Samone Samora Samra Samya Samyah Samyra Sana Sanaa Sanai Sanam Sanaya Sanda Sandee Sandhya
  Sandi Sandie Sandra Sandrea Sandria Sania Saniah Sanika Saniya Saniyah Sanjana Sanjuana Sanjuanita
  Sanna Santa Santanna Santina Sanvi Sanya Saoirse Saori Saphira Saphire Sapna Sapphira Sapphire
  Sara Sarabeth Sarafina Sarah Sarahann Sarahi Sarahjane Sarahy Sarai Sarajane Saralee Saralyn Saran
  Saray Saraya Sarayah Sarayu Sareena Sarena Sarenity Sarha Sari Saria Sariah Sarika Sarina Sarita
  Sariya Sariyah Sarra Sarrah Saryah Sasha Saskia Sativa Saudia Saundra Savana Savanah Savanna
  Savannah Savina Saya Sayde Saydee Saydi Saydie Sayla Sayler Saylor Sayra Sayuri Scarlet Scarleth
  Scarlett Scarlette Scherry Scotlyn Seaira Seana Seanna Season Sebrena Sebrina Secret Sedona Seema
  Seirra Sejal Sela Selah Selena Selene Selenia Seleste Selia Selin Selina Selinda Selma Semira Sena
  Senaida Sendy Senia Senna Senora Sephora September Sequoya Sera Serafina Serah Seraphina Seraphine
  Seren Serena Serene Sereniti Serenity Seretha Seriah Serina Serinity Serita Serra Shabnam Shada
  Shadae Shadia Shadonna Shaela Shaelee Shaelyn Shaelynn Shaena Shahd Shaianne Shaila Shailee
  Shailyn Shaina Shaindel Shaindy Shaira Shakara Shakayla Shakeema Shakeena Shakela Shakema Shakera
  Shakeria Shakeya Shakia Shakila Shakima Shakina Shakira Shakirah Shakita Shakiya Shakyra Shala
  Shalana Shalanda Shalane Shalaya Shaleah Shalee Shaleen Shalena Shalene Shaley Shalia Shalimar
  Shalina Shalini Shalisa Shalise Shalita Shaliyah Shalon Shalonda Shalyn Shalynn Shama Shamara
  Shamaria Shamaya Shameeka Shameika Shameka Shamekia Shamia Shamiah Shamica Shamika Shamira Shamiya
  Shamiyah Shamya Shamyra Shana Shanae Shanay Shanaya Shanda Shandi Shandra Shandrea Shanea Shanee
  Shaneeka Shaneice Shaneika Shaneka Shanel Shanell Shanelle Shanequa Shanese Shanetta Shanette
  Shaney Shani Shania Shaniah Shanica Shanice Shanie Shaniece Shanika Shaniqua Shanique Shanise
  Shanita Shaniya Shaniyah Shanley Shanna Shannah Shannan Shannel Shannell Shannen Shannyn Shanta
  Shantae Shantal Shantavia Shantay Shante Shantee Shantel Shantell Shantelle Shanteria Shanti
  Shantia Shantrell Shantrice Shanya Shanyah Shanyia Shaquana Shaquanda Shaquanna Shaquetta Shaquila
  Shaquilla Shaquita Shara Sharae Sharai Sharan Sharanda Sharay Sharaya Sharayah Sharda Shardae
  Sharday Sharde Sharee Shareen Shareese Shareka Sharell Sharelle Sharen Sharena Sharene Sharese
  Sharhonda Shari Sharia Shariah Sharice Sharie Sharifa Sharika Sharilyn Sharina Sharion Sharise
  Sharissa Sharisse Sharita Shariyah Sharla Sharlee Sharleen Sharlene Sharlet Sharline Sharlotte
  Sharlyn Sharma Sharmaine Sharman Sharmon Sharna Sharnell Sharnice Sharol Sharolyn Sharon Sharona
  Sharonda Sharra Sharrell Sharri Sharrie Sharron Sharry Sharyl Sharyn Shasta Shatara Shatavia
  Shatia Shatina Shatoria Shatoya Shauna Shaunda Shaundra Shaunice Shaunna Shaunta Shauntae Shauntay
  Shaunte Shauntel Shavon Shavonda Shavone Shavonna Shavonne Shawana Shawanda Shawanna Shawna
  Shawnda Shawndra Shawnee Shawnette Shawnice Shawnie Shawnna Shawnta Shawntae Shawntay Shawnte
  Shawntel Shawntell Shayla Shaylah Shaylee Shayleen Shayleigh Shaylen Shaylene Shaylie Shaylin
  Shaylyn Shaylynn Shayna Shazia Shealyn Shealynn Sheana Sheba Sheela Sheena Sheila Sheilah Sheilla
  Sheily Sheina Shekinah Shela Shelagh Shelah Shelba Shelbee Shelbey Shelbi Shelbie Shelby Shelda
  Shelena Sheli Shelia Sheliah Shelina Shelita Shella Shellby Shelle Shellee Shelley Shelli Shellie
  Shelly Shelsea Shelva Shelvia Shemeka Shemika Shena Sheneka Shenell Shenelle Shenequa Shenika
  Sheniqua Shenise Shenita Shenna Shequita Shera Sheral Sheralyn Sheran Sheree Shereen Shereka
  Sherell Sherelle Sherena Sherene Sherese Sheri Sheria Sherian Sherica Sherice Sherida Sherie
  Sherika Sheril Sherill Sherilyn Sherin Sherina Sherine Sherise Sherita Sherlene Sherlin Sherly
  Sherlyn Sheronda Sherra Sherre Sherree Sherri Sherria Sherrice Sherrie Sherril Sherrilyn Sherrita
  Sherry Sherrye Sherryl Sheryl Sheryle Sheryll Shevon Sheyanne Sheyenne Sheyla Shian Shiane Shiann
  Shianna Shianne Shiela Shifra Shila Shilah Shilpa Shina Shiquita Shira Shiree Shireen Shirelle
  Shirin Shirlee Shirleen Shirlene Shirley Shirleyann Shirlie Shirly Shivani Shona Shonda Shondra
  Shonna Shonta Shontae Shontay Shonte Shontel Shontell Shoshana Shoshanna Shree Shreeya Shreya
  Shriya Shronda Shruthi Shruti Shunda Shunta Shy Shyan Shyann Shyanna Shyanne Shyenne Shyla Shylah
  Shylee Shyra Sia Sian Siana Siani Sianna Siara Siarra Sibyl Sicily Sidnee Sidra Siena Sienna Siera
  Sierra Sierrah Signe Sigrid Siham Silva Silvana Silvia Sima Simona Simone Simonne Simran Sinai
  Sindi Sindy Sinead Sintia Siobhan Siomara Sirena Siri Sissy Sita Sitara Siya Skai Skarlett Skyla
  Skylah Skylee Skyleigh Skylie Skylin Skylyn Skylynn Skyy Sloane Sneha Snow Socorro Sofi Sofia
  Sofie Sofiya Soha Soila Solana Solange Solara Sole Soledad Solei Soleil Soliana Solveig Somaya
  Somer Sommer Sona Sonal Sonali Sonda Sondra Sonia Sonja Sonji Sonjia Sonni Sonora Sonya Sophi
  Sophia Sophie Sophronia Sophy Sophya Soraida Soraya Sparkle Spirit Spring Sriya Stacee Stacey
  Staci Stacia Stacie Stacye Star Starla Starlene Starlet Starlett Starlette Starlyn Starlynn Starr
  Stasha Stasia Stavroula Stefani Stefania Stefanie Stefany Steffani Steffanie Steffany Steffi
  Stella Stepanie Stephaine Stephanee Stephaney Stephani Stephania Stephanie Stephannie Stephany
  Stephenie Stepheny Stephine Stephnie Stevi Stori Stormi Stormie Story Su Suann Suanne Subrina
  Sudie Sue Sueann Sueanne Sueellen Suellen Suha Suhana Suhani Sujey Sula Sulema Sulma Sumaiya
  Sumaya Sumayah Sumayyah Sumer Sumiko Summer Sunday Sundra Sundus Sunita Sunni Sunnie Sunshine
  Suraya Suri Surina Sury Susan Susana Susann Susanna Susannah Susanne Susette Susie Susy Suzan
  Suzana Suzann Suzanna Suzannah Suzanne Suzette Suzi Suzie Suzy Suzzanne Suzzette Svea Svetlana
  Swara Swati Sybil Syble Sydell Sydelle Sydne Sydnee Sydnei Sydney Sydni Sydnie Syeda Syerra Syliva
  Sylva Sylvana Sylvia Sylvie Symantha Symone Symphony Syniah Synthia Syreeta Syrena Syria Syriah
  Tabatha Tabbatha Tabbitha Tabetha Tabitha Tabytha Tacara Tacy Taelor Taelyn Taelynn Taffy Tahani
  Tahira Tahirah Tahiry Tahlia Tahnee Taia Taija Tailyn Tailynn Taina Taira Tais Taisha Taiya Taja
  Tajah Tajanae Tajuana Takara Takayla Takeisha Takesha Takeshia Takeya Takia Takira Takisha Takiya
  Takiyah Takyra Tala Talaya Talayah Talea Taleah Taleen Talena Talesha Tali Talia Taliah Talicia
  Talina Talisa Talisha Talissa Talitha Taliya Taliyah Tallulah Talya Talyah Talynn Tama Tamala
  Tamara Tamarah Tamaria Tamarra Tamatha Tamaya Tambra Tameca Tameeka Tameika Tameka Tamekia Tamela
  Tamera Tameria Tamesha Tameshia Tami Tamia Tamiah Tamica Tamicka Tamie Tamieka Tamika Tamiko
  Tamila Tamira Tamisha Tamitha Tamiya Tamiyah Tammara Tammera Tammey Tammi Tammie Tammra Tammy
  Tammye Tamora Tamra Tamsen Tamy Tamya Tamyra Tana Tanae Tanasha Tanasia Tanaya Tanda Tandi Tandra
  Tanea Taneesha Taneisha Taneka Tanesha Taneshia Tanga Tangela Tangie Tani Tania Taniah Taniesha
  Tanijah Tanika Taniqua Tanisha Tanishia Tanita Taniya Taniyah Tanja Tanna Tanvi Tanya Tanyia
  Tanzania Tapanga Tara Tarah Taraji Taralyn Taralynn Taresa Tari Taria Tariah Tarina Tariyah Tarra
  Tarrah Tarryn Tarsha Taryn Tarynn Tasha Tashana Tashanna Tashara Tashauna Tashawna Tashay Tashayla
  Tasheena Tasheka Tashia Tashiana Tashika Tashina Tasia Tasneem Tasnim Tatanisha Tatia Tatiana
  Tatianna Tatiyana Tatiyanna Tatjana Tatyana Tatyanna Tauna Taunya Taura Tausha Tava Tavia Tawana
  Tawanda Tawanna Tawna Tawnee Tawney Tawni Tawnia Tawnie Tawny Tawnya Taya Tayah Tayana Tayanna
  Tayla Taylah Taylar Taylee Taylore Taylour Taylyn Taylynn Tayna Tayonna Taysha Taysia Tea Teaghan
  Teah Teaira Teairra Teala Teana Teanna Teara Tearra Teasha Teasia Teddi Tedi Tedra Teela Teena
  Teesha Tehani Tehila Tehilla Tehya Teia Teisha Tela Telia Telicia Telisa Telisha Temeka Temika
  Temperance Tempest Tempestt Tempie Tena Tenaya Teneisha Teneka Tenesha Teneshia Tenia Tenika
  Tenille Tenisha Tenley Tenna Tennie Tennille Teodora Teona Teonna Tequila Tequilla Tera Terah
  Tereasa Terena Teresa Terese Teresea Teresia Teresita Teressa Teretha Tereza Teri Teria Terica
  Terika Terilyn Terina Terisa Terra Terrah Terresa Terressa Terri Terria Terriana Terriann Terrica
  Terrie Terrika Terrilyn Terrilynn Terrina Terrye Tesa Tesha Teshia Tesia Tesla Tess Tessa Tessie
  Teya Teyana Teyanna Teyonna Thais Thalia Thania Thea Theadora Theda Theia Thelda Thelma Theodora
  Theodosia Theola Theora Thera Theresa Therese Theresia Theressa Thersa Thomasena Thomasina
  Thomasine Thora Threasa Thresa Thressa Thu Thuy Thyra Tia Tiah Tiahna Tiaira Tiana Tiandra Tiani
  Tianna Tiara Tiarah Tiare Tiarra Tiasia Tiauna Tiera Tierney Tierra Tiesha Tifani Tifanie Tifany
  Tiffanee Tiffaney Tiffani Tiffanie Tiffany Tiffeny Tiffiany Tiffiney Tiffini Tiffiny Tiffney
  Tijuana Tila Tilda Tillie Tilly Timara Timberly Timeka Timesha Timi Timia Timika Tina Tinamarie
  Tinesha Tinika Tinisha Tinley Tinnie Tinsley Tiny Tiona Tionna Tiphanie Tira Tirzah Tisa Tish
  Tisha Titania Titiana Tiwana Tiya Tiyana Tiyanna Tkeyah Toccara Toi Toinette Tomara Tomasa
  Tomasina Tomasita Tomeka Tomekia Tomi Tomica Tomika Tomiko Tommi Tommye Tona Tonda Tondra Tonette
  Toni Tonia Toniann Tonika Tonisha Tonita Tonja Tonna Tonya Tonyia Topanga Tora Toree Tori Toria
  Toriana Torianna Torie Tosha Toshia Toshiba Toshiko Tova Tovah Towana Towanda Towanna Toya Toyia
  Tracee Tracey Traci Tracia Tracie Tracye Tram Trang Treasa Treasure Trecia Treena Trena Trenda
  Trenise Trenity Trenna Tresa Tresha Tresia Tressa Tressie Treva Triana Trianna Tricia Trilby Trina
  Trinette Trinh Trinidy Trinitee Triniti Trinity Trisa Trish Trisha Trishia Trista Tristina Trixie
  Trudi Trudie Trudy Trula Truly Trynity Tuesday Tula Tulsi Tunisia Turquoise Twana Twanda Twanna
  Twila Twilla Twyla Tya Tyana Tyann Tyanna Tyanne Tyara Tyasia Tyeisha Tyesha Tyeshia Tyiesha
  Tyisha Tykeria Tykia Tyla Tylah Tyleah Tylia Tylisha Tyliyah Tylynn Tymber Tyna Tyneisha Tynesha
  Tyneshia Tynia Tynisha Tyonna Tyra Tyrah Tyresha Tyronda Tysha Tytiana Tytianna Tywana Tywanda
  Tywanna Tzipora Tziporah Tzirel Tzivia Ula Uma Una Uniqua Unique Unity Ursula Vada Vaeda Vaida
  Vaishnavi Valarie Valda Valecia Valena Valencia Valene Valentina Valera Valeri Valeria Valerie
  Valery Valeska Valeta Valetta Valinda Valjean Valkyrie Vallerie Vallery Valli Vallie Valorie
  Valrie Vana Vanda Vanesa Vanessa Vanetta Vangie Vania Vanisha Vanita Vanity Vanna Vannesa Vannessa
  Vanya Varsha Vashti Vasiliki Vayda Veda Veena Vela Velda Velia Velinda Vella Velma Velta Velva
  Velvet Vena Venecia Venessa Veneta Venetia Venetta Venice Venise Venita Vennie Venus Veola Vera
  Verba Verda Verdia Verena Verenice Vergie Verity Verla Verlean Verlee Verlene Verlie Verlinda
  Verline Verma Vermell Verna Verneda Vernelle Vernessa Vernetta Vernette Vernia Vernice Vernita
  Verona Veronica Veronika Veronique Versie Verta Vertie Vesper Vesta Veta Veva Viana Vianca Vianey
  Vianka Vianna Vianney Vibha Vicenta Vickey Vicki Vickie Vicky Victoria Victorya Vida Vidhi Vidya
  Vienna Viki Vikki Viktoria Vilma Vina Vincenza Vinita Viola Violet Violeta Violett Violetta
  Violette Viona Vira Virgene Virgia Virgie Virgina Virginia Viridiana Vita Vittoria Viva Viveca
  Vivi Vivian Viviana Viviane Viviann Vivianna Vivianne Vivica Vivien Vivienne Vona Voncile Voncille
  Vonda Vonetta Vonna Vy Wafa Waleska Wanda Waneta Wanetta Wanita Wanna Waunita Wava Waynette
  Wednesday Wenda Wende Wendee Wendi Wendie Wendolyn Wendy Wenona Whisper Whitlee Whitley Whitnee
  Whitney Whitnie Whittney Wilda Wilhelmena Wilhelmenia Wilhelmina Wilhemina Willa Willadean Willena
  Willene Willetta Willette Willine Willma Willo Willodean Willow Wilma Windi Windy Winifred Winnie
  Winnifred Winona Winry Winter Wonda Wrenley Wylene Wynell Wynelle Wynema Wynette Wynne Wynona
  Wynter Wyona Xandra Xandria Xaria Xavia Xaviera Xena Xenia Xia Ximena Xiomara Xitlali Xitlaly
  Xochil Xochilt Xochitl Xyla Yadhira Yadira Yahaira Yahira Yailin Yaira Yaire Yajaira Yakelin
  Yakira Yalanda Yalitza Yalonda Yamila Yamile Yamilet Yamileth Yamilett Yamilette Yamilex Yaminah
  Yana Yaneli Yanelis Yanelli Yanelly Yanely Yanet Yaneth Yanira Yanitza Yanna Yaquelin Yara Yareli
  Yarelis Yarely Yareni Yaretzi Yaretzy Yaritza Yasemin Yashica Yashika Yashira Yaslin Yasmeen
  Yasmin Yasmina Yasmine Yatziri Yatziry Yazmeen Yazmin Yazmine Yecenia Yehudis Yeimi Yelena Yelitza
  Yen Yeni Yenifer Yennifer Yesenia Yesica Yessenia Yessica Yetta Yevette Yezenia Yides Yisel Yitty
  Yliana Yoana Yoanna Yocelin Yocelyn Yocheved Yohana Yohanna Yoko Yola Yolanda Yolande Yolando
  Yolonda Yomaira Yoselin Yoseline Yoselyn Yoshiko Yosselin Youlanda Yovana Ysabella Ysabelle Yudith
  Yui Yulanda Yulia Yuliana Yulianna Yulisa Yulissa Yuliza Yulonda Yumi Yuna Yuriana Yuridia Yuriko
  Yuritzi Yusra Yuvia Yvetta Yvette Yvonna Yvonne Yvonnie Yzabella Zaara Zabrina Zada Zadie Zahara
  Zahava Zahira Zahra Zahraa Zahria Zaida Zaila Zailey Zaina Zainab Zaira Zakia Zakira Zakiya
  Zakiyah Zakiyyah Zaliyah Zamara Zamaria Zamaya Zamira Zamiya Zamiyah Zamora Zamya Zana Zanaya
  Zandra Zandria Zaneta Zania Zaniah Zaniya Zaniyah Zanna Zanya Zanyah Zara Zarah Zari Zaria Zariah
  Zarina Zariya Zariyah Zarria Zarya Zaryah Zaya Zayah Zayda Zayla Zaylah Zaylee Zayleigh Zaylie
  Zayna Zaynab Zaynah Zayra Zeena Zehra Zeina Zeinab Zelda Zelia Zelie Zella Zelma Zelpha Zemirah
  Zena Zenaida Zendaya Zenia Zenobia Zeta Zetta Zettie Zeynep Zharia Zhuri Zia Ziana Zianna Ziara
  Zina Zinnia Ziona Zionna Zipporah Zissy Zita Zitlali Zitlaly Ziva Ziya Ziyah Zoe Zoee Zoei Zoey
  Zofia Zoha Zoi Zoie Zoila Zola Zona Zondra Zonia Zooey Zophia Zora Zoraida Zoraya Zori Zoriah
  Zowie Zoya Zula Zuleika Zuleima Zulema Zuleyka Zuleyma Zully Zulma Zuly Zuri Zurisadai Zury
  Zuzanna Zya Zyana Zyanna Zyanya Zyasia Zykeria Zykia Zyla Zylah Zyonna Zyra Zyriah
either: >-
  Aaren Aarin Aarion Aarya Aaryn Abeer Abir Abrar Abriel Adair Adama Addis Adel Adell Adi Adison
  Adlai Adler Adley Adonai Adrain Adrean Adriann Adrien Adryan Aedyn Aeron Afnan Afton Ahmani Ahmari
  Aidyn Aiman Aime Airam Akari Aki Akili Akira Ala Alaa Alante Aldean Aldine Alee Alex Alexandr
  Alexes Alexi Alexie Alexis Alexiz Alexsis Alexx Alexy Alfie Algie Ali Alie Alijah Alika Alin Alix
  Allante Allyn Almer Alpha Alva Alvia Alvie Aly Alyn Alyx Amandeep Amando Amani Amaree Amari Amarie
  Amarii Amarri Amauri Amaziah Amel Amen Amere Americus Amery Ameya Amil Amire Amiri Amoni Amor
  Amore Amori Amory Amour Amrit An Anay Andersen Andi Andra Andree Andrell Andrian Anel Angel Angell
  Angle Anh Anjel Anmol Aquila Ara Arbie Arda Ardell Arden Ardie Ardis Aren Argie Ari Arian Arie
  Ariel Arien Aries Arin Arion Aris Ariyan Arlee Arleigh Arley Arlie Arlin Arlis Arliss Arlyn Arlynn
  Armani Armoni Armonie Arnell Arrie Arrington Arrow Arshia Artemis Artha Artie Artis Arvie Arvis
  Ary Arya Aryn Asaiah Asani Asante Ascencion Aseel Asencion Ash Ashante Ashby Ashland Ashten Ashtin
  Ashton Ashtyn Asiah Aster Astin Atlee Atley Aubery Aubrey Aubry Auburn Auden Audie Audry August
  Augusta Augustine Aundra Austen Austyn Autry Avari Aven Averey Avery Avi Avian Avion Aviv Avon
  Avory Avrey Avry Avyn Ayan Ayomide Ayven Aza Azari Azariah Aziah Azrael Azriel Azure Babe Baby
  Bailey Baily Baley Bao Barrie Bay Bayan Baylen Bayley Baylin Baylor Bee Bela Bell Bellamy Bennie
  Bentlee Bentleigh Bergen Berkeley Berkley Berlin Bernell Bernie Bernis Beryl Beryle Bethel Bevan
  Bevin Billie Binnie Blair Blaize Blakeley Blakely Blakley Blayke Blayne Bless Blue Bobbie Bobie
  Bora Bostyn Bowie Bradie Braedyn Braelin Braelyn Braidyn Brailyn Bralyn Bralynn Brandis Brantlee
  Braxtyn Braylin Braylyn Braylynn Brazil Breck Brecken Breckin Breckyn Breland Bren Brentlee Breon
  Breyon Briar Brier Brighton Briley Brit Britain Britt Brittain Brittan Britten Britton Brodi
  Brogan Brook Brownie Bryann Bryar Brylin Bryn Burnell Burnett Burnette Burnice Cache Cadyn Caedyn
  Caelan Caelen Caelin Cai Caidence Caidyn Cailen Calin Callahan Callan Callaway Cam Camara Camari
  Camdyn Cameo Cameran Cameren Camerin Cameryn Campbell Camrin Camryn Cantrell Carey Carle Carlen
  Carlin Carlis Carlisle Carlon Carman Carmel Carmen Carmin Carmon Caroll Caron Carrell Carrington
  Carrol Carroll Carron Carry Carsen Carsyn Cartier Cary Casey Cashmere Catlin Cayce Caylan Caylen
  Cayman Cedar Chai Chaise Chaka Chan Chancey Chancy Chandler Chane Chaney Chanler Channing Channon
  Charle Charleston Charley Charlie Charly Charon Charron Chastin Chau Chay Chayanne Chayce Chayse
  Che Chee Cherokee Cheron Chesley Chevon Chevy Cheyne Chi Chidera Chisom Chong Choua Chris Chriss
  Christain Christan Christen Christia Christien Christon Cincere Cj Clair Clancy Clarke Claudell
  Claudie Clemence Clemmie Cleo Cleotha Climmie Clois Clovis Cloyce Cobi Cobie Coda Codee Codi Codie
  Colbi Colbie Coley Colie Collen Collie Collins Collyn Concepcion Conny Copeland Corby Corbyn
  Cordie Coree Corie Corin Corinthian Corley Corrie Corry Cortney Coty Courtenay Cove Cree Crimson
  Cris Criss Cruz Curley Curlie Cyan Cyncere Cypress Dabney Dacoda Dacota Daelin Daelyn Dail Dailyn
  Daine Dakoda Dakota Dakotah Daley Dallas Dallis Dalyn Dalynn Damani Damari Damaria Damoni Dana
  Dandrea Danel Danell Dani Danie Daniele Daniell Dann Danne Dannie Dannon Danyal Danyel Danyell
  Darby Darcell Darcy Darian Dariel Darien Daris Darnelle Darrian Darriel Darrien Daryan Daryn
  Dasani Davi Davie Davine Davonne Davyn Dawsyn Dayan Dayle Daylin Daylyn Daytona De Deandra
  Deandrea Deane Deaundra Deaven Deavion Declyn Dee Deklyn Dekota Del Delane Dell Delma Delynn
  Demani Demari Demaris Demetric Demetrice Demetris Denali Dene Denell Deni Denim Deniz Dennie
  Dennys Denver Denys Deon Deondra Dereon Derin Derrian Deshay Desi Destin Destine Destyn Devan
  Deven Devin Devine Devlyn Devon Devone Devonne Devyn Devynn Dezi Diamante Dillyn Dilyn Dione Dior
  Divine Domanique Domenique Dominique Dominque Domonique Dondi Donell Donelle Doni Donie Donis
  Donnelle Donnis Donya Donyae Donyale Donyell Dorian Dorris Dorsey Dorsie Dory Dossie Doyce Dresden
  Dru Drue Dung Dusty Dwan Dylann Dylin Dyllan Earlie Early Earnie Eastyn Ebbie Edan Eden Edris Edy
  Egypt Eh Ekam Elan Elgie Elia Eliah Elie Elisha Eliya Eliyah Elizah Ellery Ellington Ellis Ellison
  Elon Elvie Ely Elya Elza Emari Embry Emerson Emery Emmanuelle Emmerson Emon Emori Emory Emry Emrys
  Encarnacion Enes English Enis Eran Eren Eri Erie Eriel Erion Eris Eron Errin Esa Esli Essa Estel
  Estell Evann Ever Everest Evian Evin Evon Evren Evyn Ezrah Ezri Farren Farris Farron Fate Favor
  Fayette Felice Feliz Fenix Finlay Finlee Finley Finnley Foy France Frankie Freddie Freedom Gabrial
  Gabriele Gabriell Gabryel Gale Gari Garnell Garnet Garnett Garrie Gaylen Gean Gemini Gentry Georgi
  Georgie Ger Germaine Germany Gerry Giani Gianni Glendale Glendell Glennie Glennis Golden Gracen
  Gracin Graycen Graylin Graysen Greer Grey Grier Guadalupe Gurnoor Gurpreet Gussie Gwyn Gwynn Ha
  Hadyn Haedyn Haiden Haidyn Haile Halen Halo Halsey Halston Hamdi Han Hani Hanley Hannan Happy
  Harbor Harlem Harley Harlie Harlow Harlyn Harpreet Hartley Harvest Haven Hayden Haydin Haydn
  Haydyn Haylen Hayven Henley Henri Hero Hiawatha Hien Hildred Hildreth Hillery Hoa Holland Hollis
  Hong Honor Hudsyn Hue Huntley Hyun Ilia Ilya Iman Imari Indiana Indigo Indy Infant Iram Iran Irie
  Isa Islam Isley Issa Itzae Ivery Ivey Ivon Ivory Izel Izzy Ja Jackie Jacky Jacque Jacquel Jacy
  Jadan Jaden Jadin Jadore Jadyn Jae Jaedan Jaeden Jaedin Jaedyn Jael Jaelen Jaelin Jahari Jai Jaice
  Jaidan Jaiden Jaidin Jaidyn Jailen Jailin Jailyn Jaime Jakiah Jalani Jaleen Jalin Jalyn Jamani
  Jamarie Jamaris Jame Jamelle Jamey Jamiah Jamie Jamile Jamille Jamine Jamisen Jammie Jammy Jamy
  Jan Janiel Jansen Jaquay Jaquel Jari Jariah Jaryn Jasani Jasiyah Jaspreet Javonne Jaxsyn Jaxyn
  Jaycee Jayd Jaydan Jaydee Jaydin Jaydn Jaydyn Jaye Jaylan Jaylen Jaylin Jayln Jaylyn Jayme Jaymie
  Jaziah Jazz Jeffie Jehan Jelani Jen Jene Jensen Jensyn Jentry Jere Jeriah Jermani Jerre Jeryl
  Jesiah Jessee Jessey Jessi Jessiah Jessie Jessy Jewel Jewell Jezreel Ji Jia Jihan Jimi Jimmie Jin
  Jireh Jo Jobie Jodeci Jodie Jody Joell Joey Johann Johari Johnell Johnie Johnnie Jolin Jolly Jona
  Jonel Jonnie Jontae Jonte Jordan Jorden Jordin Jordon Jory Josey Joss Jourdan Jourdyn Jovan Jovi
  Jovon Jream Jrue Juda Judea Juel Jule Jules Jullian July Junie Juno Jupiter Justice Justis Justyce
  Ka Kacey Kacy Kadyn Kaedyn Kaegan Kaelan Kaelen Kaelin Kagan Kahli Kai Kaidence Kaidyn Kailan
  Kailen Kailin Kaimana Kaisyn Kalan Kalani Kalei Kalen Kalin Kallan Kallen Kam Kamani Kamaree
  Kamari Kamarie Kamauri Kamdyn Kameran Kameren Kamerin Kameron Kameryn Kamil Kamoni Kamori Kamren
  Kamrin Kamryn Kani Kanon Kao Karan Kareen Karel Karey Karlin Karol Karon Karrington Karron Karry
  Karsen Karson Karsyn Karter Kartier Kary Kasey Kashmere Kashmir Kasyn Kayce Kaydan Kayde Kayden
  Kaydin Kaydyn Kayin Kaylan Kayle Kaylen Kaylon Kaylor Kaysen Kc Keagan Keary Keeghan Keelin Keelyn
  Kei Keigan Keilyn Keiran Keita Kelby Kelcey Kelechi Kelin Keller Kelley Kellin Kelly Kelyn Kem
  Kemani Kemari Kemoni Kemper Kendal Kendall Kendel Kendell Kendle Kenley Kenly Kennie Kennis
  Kenyada Kenyata Kenyatta Keonta Kerby Kerin Kerrington Kerry Kessler Kevyn Keylen Keylin Khai
  Khali Khamani Khamari Khanh Khari Khole Khori Khristian Khyler Ki Kiante Kiari Kieran Kieren
  Kiernan Kierre Kijana Kim Kimani Kimari Kimble Kimi Kimm Kimmy Kimoni Kingsley Kiran Kirby Kirin
  Kit Kobi Kobie Kodee Kodi Kodie Koi Kolbi Kolbie Kona Korbyn Koree Koren Korey Korie Kota Kree
  Kris Krishna Kriss Kristan Kristian Kriston Krystian Kylan Kylar Kylen Kylin Kylyn Kym Kymani
  Kymari Kyree Kyri Kyrie La Lacy Ladell Ladon Lael Laiken Laine Lajuan Lake Laken Lakin Lakota Lam
  Lamari Lan Landis Landry Landy Landyn Lanell Langley Lanier Lannie Laramie Laray Laren Lark Larkin
  Larrie Larsen Larue Lasean Lashan Lashaun Lashawn Lashon Lashone Lashun Latrell Latrelle Laurice
  Laurin Lavaughn Lavelle Lavern Laverne Lavon Lavone Layken Layne Le Lean Lee Legacy Leigh Leighton
  Leith Lemmie Lemon Lenell Lennie Lennis Lennon Lennox Lenox Lenzie Lenzy Leshawn Lesley Leslie
  Lesslie Levern Leverne Lexington Leyton Lian Lin Lindell Linden Lindley Lindy Linell Linh Linn
  Linnie Linzie Linzy Lior Little Logen Loghan Logyn Londen London Loney Lonie Lorain Loran Loren
  Lorenza Lorin Loris Lorren Lorrin Lorry Lory Lou Love Lovell Lovie Lowen Loy Loyalty Loyce Loye
  Luan Lucca Lucky Ludie Lue Lugene Lunden Lupe Luverne Lux Lyn Lyndal Lyndall Lyndel Lyndell Lynden
  Lynell Lynn Lyric Lyrik Lyriq Mabry Mackenzy Mackie Mackinley Macyn Madden Maddix Maeson Maguire
  Mahari Maika Maison Majesty Makana Makari Makell Maki Makiah Malin Mallie Malone Mana Mandeep
  Mannie Manpreet Mar Marcell Marice Marin Marion Markee Markie Marlen Marley Marlo Marlow Marlowe
  Marlyn Marque Marquette Marrion Marshell Martie Martine Marty Marvel Marvell Marvelle Marvis
  Maryland Marzell Masiah Massiah Masyn Matisse Matty Mauri Maven Maxie Mayo Maysen Mayson Mc
  Mcclain Mckay Mckinley Mckinnley Mearl Mecca Mel Memphis Mena Mendy Merced Mercer Merle Merlyn
  Merrell Merril Merrill Merritt Mica Micah Micaiah Mical Micha Michaiah Michal Michel Miciah Mickey
  Mickie Micky Mika Mikah Mikal Mikell Mikiah Miko Milan Miller Min Ming Minh Mirza Mischa Misha
  Mishael Mitchelle Monnie Monroe Monta Montana Montez Monti Montie Montoya Morgan Morgen Mozell
  Murel Murl Murphy Murrel Murrell Murriel My Mycah Mychael Mychal Myka Mykael Mykah Mykal Mykel
  Mykell Mylan Myrl Myrle Najae Najee Nakai Nakia Nana Naseem Nasim Nat Natale Natividad Nature
  Naveen Navi Navy Nazareth Neely Neema Neftali Neftaly Neko Neri Nery Nevada Nguyen Nichola Nickey
  Nickie Nicky Nicola Nieves Nihal Nijah Nikita Nikola Nima Noa Noel Noell Noha Nolyn Noor Notnamed
  Nou Nour Novah Nur Nuri Nyjah Nylan Oakland Oaklee Oakley Ocean Ocie Oda Oddie Odean Odell Odie
  Olamide Olie Ollie Oluwatobi Omega Onie Onnie Onyx Ora Ori Orian Orie Oris Orla Orlanda Orrie Osie
  Osiris Ossie Otha Othel Ottie Ova Ovie Ozell Ozie Ozzie Pacey Paden Paeton Page Paiton Palmer
  Paris Parish Parker Parris Parrish Pasha Pat Paxtyn Payden Payson Payten Payton Paz Peace Pearley
  Pearly Perlie Perrin Peyten Peyton Phelan Phenix Pheonix Phoenix Phoenyx Phuong Pier Pilar Posey
  Praise Presley Pressley Prestyn Quin Quincey Quincy Quinlan Quinn Raeshawn Ragan Raidyn Rain Raine
  Rainey Raini Raja Rajah Raleigh Rama Ramey Ramie Ramsey Rande Randie Rani Rashawn Ravin Ravon
  Rayaan Rayan Raye Raygen Raylen Raylin Rayn Rayne Raynell Reagan Reagen Rebel Reda Reece Reegan
  Rees Reese Reeve Refugio Regan Rei Reign Reiley Reilly Reily Reis Remi Remington Remmington Remmy
  Remy Ren Rene Renell Rennie Renny Rhian Rhiley Rhyan Rhyder Rhylan Rhylee Rhythm Rian Ricci Ricki
  Ridley Rielly Riki Rilee Riley Rilyn Rio Rion Riot Ripley River Rivers Riyan Robbi Robbie Robbin
  Roben Robi Robie Robin Roe Rogue Romaine Romelle Romie Ronell Ronelle Roni Ronie Ronit Rooney Rory
  Rosario Roshaun Roshawn Rossi Rossie Rowan Rowen Rowyn Royal Royale Rozell Rudell Rudi Rue Rumi
  Rye Ryen Rylan Rylen Ryley Rylin Rylyn Ryver Sabre Sacha Sagan Sage Sai Sailor Sakari Salah Salem
  Salome Sam Samar Samari Sami Samie Sammie San Sandeep Sandy Sani Santana Santos Saron Sascha Satya
  Sawyer Sayge Schuyler Schyler Scotland Scotti Scottie Scout Seeley Seena Selby Semaj Seneca
  Sequoia Sequoyah Seven Sevin Sevyn Sha Shade Shaden Shadi Shadow Shady Shae Shaheen Shai Shaine
  Shaka Shalin Shalom Shamari Shamel Shamir Shamon Shan Shanan Shandell Shandon Shandy Shann Shannon
  Shanon Shaquan Sharone Shaune Shawndell Shawne Shay Shaya Shayden Shaye Shayne Shea Shenandoah
  Sheridan Sherley Shermaine Sheron Sherrel Sherrell Sherrill Sherron Shi Shia Shilo Shiloh Shirl
  Shiva Shondell Shylo Shyloh Sidney Silver Simcha Sina Sincere Sinclair Sion Sivan Sky Skye Skyelar
  Skylan Skylar Skyler Skylor Sloan Sol Sonam Sonnie Sora Sparrow Spenser Stacy Starling Stephane
  Stevie Storm Stormy Sully Summit Sun Sung Sunny Surya Sutton Swayze Syncere Tabor Tae Taegan Tai
  Tailor Taitum Tajae Taji Tal Talin Tallie Tally Talor Talyn Tam Tamar Tamari Tanay Tandy Tanis
  Tanish Taran Taren Tarin Tarren Tarry Tashawn Tashi Tatem Tatum Tawan Taylan Taylen Tayler Taylin
  Taylon Taylor Tayte Tayten Taytum Teagan Teagen Teal Teddie Tee Teegan Tegan Teigan Teigen Teja
  Temple Tennessee Tennyson Tenzin Teran Terez Terin Terrace Terran Terre Terren Terril Terrill
  Terrin Terris Terry Terryl Terryn Teryl Teryn Texas Thai Thanh Thao Tharon Theo Thi Tien Tiernan
  Tierre Timber Tionne Tobey Tobi Tobie Toby Toma Tomie Tommie Tonie Tonnie Torey Torian Torrance
  Torre Torrey Torri Torrie Torrin Torry Tory Toryn Toy Tracy Tramaine Tran Trayce Trea Trellis
  Trenell Trini Trinidad Tristen Tristin Tristyn Troi Troyce Tru True Truth Trystan Trysten Trystin
  Tu Tyger Tylar Tylee Tylin Uchenna Udell Undra Unknown Unnamed Uriyah Val Valen Valentine Vandy
  Vannie Vega Ventura Verdell Verdie Verle Verlon Verlyn Vernal Vernell Vernie Vertis Veryl Vester
  Vi Victory Vinnie Vivan Vondell Vonnie Wallis Waverly Wendelin Weslee Weslie Willia Willie Windsor
  Winslow Wisdom Woodie Wren Wrigley Wylee Wynn Yael Yan Yancy Yanis Yanni Yannis Yared Yarel Yareth
  Yee Yeng Yer Ying Yona Yong Young Ysabel Yu Yuki Yuri Yuval Zacari Zaelyn Zaire Zakari Zakaria
  Zakariah Zakiah Zamari Zan Zaylin Zen Zenith Zephaniah Zephyr Zeppelin Zhane Ziah Ziaire Zian
  Ziare Zion Ziyon Zuriel Zyaire Zyan Zyion Zyon
other_sense: >-
  Able Ace Adelaide Aden Adore Aerial Africa Aide Al Alaska Alexa Alexandria Alias Allen Alley Ally
  Alpha Amber An Anderson Angel Angle Antonio Any April Arch Archer Argentina Arizona Arlington
  Armani Arrow Art Ash Asia Aspen Atlanta Atom August Aura Aurora Austin Author Autumn Axle Babe
  Baby Baker Bane Banks Baron Barrett Basil Bay Bear Beau Beautiful Beauty Beckett Bee Bell Bennett
  Bentley Berlin Berry Bill Birdie Bishop Blade Blaze Bless Blessing Bliss Blossom Blue Bob Boe
  Boston Boy Boyd Bradford Brain Branch Brazil Breeze Breezy Brewer Brooklyn Brooks Brown Bryant
  Buck Bud Buddy Bunny Burns Butler Cache Cage Cairo Cali Cam Cameo Can Candy Cannon Canon Canyon
  Carolina Carry Carter Cary Case Cash Cedar Celestial Chad Champ Champagne Chance Chancellor
  Chandler Chanel Channel Charisma Charity Charlotte Charm Chase Chelsea Cherish Cherry Cheyenne
  China Chip Chuck Cinnamon Clarity Clark Clay Clearance Cleveland Cliff Clinton Cloud Cohen Coleman
  Colon Colonel Colt Columbus Conception Cookie Cooper Coral Cord Cortez Cotton Coy Creed Crew
  Cricket Crimson Cross Cruz Crystal Curry Cutter Cypress Dakota Dallas Darling Darwin Dash Davis
  Dawn Dawson Dayton De Dean December Del Delaney Delight Delta Demon Denim Denver Desire Destiny
  Diamond Diego Diesel Diva Divine Dixie Doc Dock Dodge Dominica Don Dot Dove Doyle Dream Dresden
  Drew Duke Dusty Dynasty Early Earnest Echo Ed Eden Egypt Eh Elder Ellis Envy Epiphany Era Essence
  Eternity Eugene Eve Even Ever Fairy Faith Fancy Fares Fate Favor Feather Female Fielding Flora
  Florence Florida Forest Foster Fox France Francisco Frank Franklin Freedom Gala Garland Garner
  Garrison Gauge Gay Gene General Genesis Geneva Geo Georgia German Germany Gilbert Ginger Girl Glee
  Glendale Glory Goddess Golden Gorge Grace Grant Gray Green Griffin Guadalupe Gunner Gust Guy Ha
  Hadley Hall Halo Hamilton Happy Harbor Harden Hardy Harmony Harper Harrison Harsh Harvest Havana
  Haven Hawk Hayward Haze Heaven Heavenly Henderson Herald Herb Hero Homer Honesty Honey Honor Hope
  Houston Hudson Hue Hung Hunter Hyun Icy India Indiana Indie Infant Iran Ireland Irvine Irving
  Israel Italy Ivory Jack Jackson Jamaica Jan January Jazz Jefferson Jersey Jesus Jet Jewel Jewels
  Jihad Job Jolly Jordan Jose Journey Joy Jr Judge July Jun June Junior Justice Kansas Karma Kelley
  Kennedy Kent Kenya King Kingston Kit Kitty Knight Knowledge Knox Kobe Kota La Lace Lady Lake Lane
  Lavender Lawson Lawyer Le Lean Ledger Legacy Legend Lemon Levy Lewis Lexington Liberty Lien
  Lincoln Link Little Loan London Long Loni Lord Lore Lorry Love Lovely Loyal Loyalty Lucky Luster
  Lyon Lyric Ma Mackenzie Macy Madison Mahogany Majesty Major Malaysia Male Mali Manly Manning
  Manual Maple Mar Marina Marine Mark Marley Marry Marshal Marshall Martinique Marvel Maryland Mat
  Maverick Max May Mckenna Mckenzie Meadow Mecca Melbourne Melody Memory Memphis Mercedes Mercy
  Merry Mesa Messiah Meta Mike Milan Miles Mills Min Minor Miracle Missouri Mitchell Modesto Modesty
  Montana Montgomery Montserrat Moody Morelia Morris My Mystique Naira Nairobi Nash Nature Navy
  Nelson Neo Nevada Nick Nigeria Noble Norm November Oakland Ocean October Odyssey Olive Ontario
  Oral Oran Orion Orlando Oz Pa Pace Page Paisley Paradise Paris Parish Park Parks Passion Pat
  Patience Peace Peaches Pearl Peg Penny Pepper Phoenix Pier Pink Pleas Polo Poppy Porter Praise
  Precious Presley Price Prince Princess Promise Providence Prudence Queen Quest Race Rain Rainbow
  Rainy Raleigh Ram Rand Ranger Ransom Ray Reagan Rebel Reed Reef Regan Reid Reign Reno Rhythm Rich
  Richmond Rider Ridge Riot Rise River Rivers Rob Rochester Rock Rocky Rod Rogue Roman Rome
  Roosevelt Rosario Rose Rosy Rowdy Royal Royalty Rue Rush Rusty Rut Saffron Sage Said Sailor Saint
  Salem Salvador Samara Sanaa Sandy Sang Santiago Santos Sanya Savannah Scout Season Secret
  September Serene Serenity Serra Seven Shad Shade Shadow Shady Shepherd Sherman Shun Shy Sierra
  Silver Sincere Sir Sire Skip Skipper Sky Slate Snow Sofia Sole Son Sparkle Spirit Spring Star
  Starlet Steel Sterling Steward Stewart Stockton Stone Storm Stormy Story Styles Sue Summer Summit
  Sun Sunday Sung Sunny Sunshine Sydney Symphony Syria Tab Tad Tailor Taiwan Takeo Tally Tan
  Tanzania Tea Tee Telly Temple Tennessee Tequila Terrace Texas Thunder Tiger Tijuana Timber Tin
  Tiny Titan Toy Trace Tram Tray Treasure Trenton Trey Tri Trinity True Truly Truth Tuesday Tunisia
  Turquoise Unique Unity Unknown Unnamed Urban Usher Valencia Valor Van Vanity Veer Velvet Vi Viana
  Victor Victoria Victory Vienna Vinh Virginia Von Wade Walker Wallace Wanna Ward Wash Washington
  Wednesday Wells West Wheeler Whisper Will Wilson Windy Winter Wisdom Wolf Worth Yen York Young
  Zaria Zion
seldom: >-
  Able Ace Adelaide Aden Adore Aerial Africa Aide Al Alaska Alias Alley Ally Alpha An Anderson Angle
  Any April Arch Archer Argentina Arizona Arlington Armani Arrow Art Ash Aspen Atlanta Atom August
  Aura Author Autumn Axle Babe Baby Baker Bane Banks Baron Barrett Basil Bay Bear Beautiful Beauty
  Beckett Bee Bell Berlin Berry Birdie Bishop Blade Blaze Bless Blessing Bliss Blossom Blue Boe
  Boston Boy Boyd Brain Branch Brazil Breeze Breezy Brewer Brown Buck Bud Buddy Bunny Burns Butler
  Cache Cage Cairo Cali Cam Cameo Can Candy Cannon Canon Canyon Carry Cary Case Cash Cedar Celestial
  Champ Champagne Chancellor Chanel Channel Charisma Charm Cherish Cherry China Chip Chuck Cinnamon
  Clarity Clearance Cleveland Cliff Cloud Cohen Coleman Colon Colonel Colt Columbus Conception
  Cookie Coral Cord Cortez Cotton Coy Creed Crew Cricket Crimson Cross Cruz Curry Cutter Cypress
  Darling Darwin Dash Davis Dawn Dayton De December Del Delight Delta Demon Denim Denver Desire
  Destiny Diesel Diva Divine Doc Dock Dodge Dominica Dot Dove Doyle Dream Dresden Duke Dusty Dynasty
  Early Echo Ed Egypt Eh Elder Envy Epiphany Era Essence Eternity Eve Even Ever Fairy Faith Fancy
  Fares Fate Favor Feather Female Fielding Florida Forest Foster Fox France Freedom Gala Garland
  Garner Garrison Gauge Gay General Geo German Germany Girl Glee Glendale Glory Goddess Golden Gorge
  Gray Green Gunner Gust Ha Hall Halo Hamilton Happy Harbor Harden Hardy Harmony Harsh Harvest
  Havana Haven Hawk Hayward Haze Heaven Heavenly Henderson Herald Herb Hero Honesty Honey Honor Hope
  Houston Hue Hung Hyun Icy India Indiana Indie Infant Iran Ireland Irvine Irving Italy Ivory
  Jamaica Jan January Jazz Jefferson Jersey Jet Jewels Jihad Job Jolly Journey Joy Jr Judge July Jun
  June Justice Kansas Karma Kenya King Kingston Kit Kitty Knight Knowledge Knox Kobe Kota La Lace
  Lady Lake Lavender Lawson Lawyer Le Lean Ledger Legacy Legend Lemon Levy Lexington Liberty Lien
  Link Little Loan Long Loni Lord Lore Lorry Love Lovely Loyal Loyalty Lucky Luster Lyon Lyric Ma
  Macy Mahogany Majesty Major Malaysia Male Mali Manly Manning Manual Maple Mar Marine Marley Marry
  Marshal Martinique Marvel Maryland Mat Maverick May Meadow Mecca Melbourne Melody Memory Memphis
  Mercy Merry Mesa Messiah Meta Milan Mills Min Minor Miracle Missouri Modesto Modesty Montana
  Montgomery Montserrat Moody Morelia My Mystique Naira Nairobi Nash Nature Navy Neo Nevada Nigeria
  Noble Norm November Oakland Ocean October Odyssey Olive Ontario Oral Oran Orion Oz Pa Pace Page
  Paradise Parish Park Parks Passion Patience Peace Peaches Peg Pepper Phoenix Pier Pink Pleas Polo
  Poppy Porter Praise Precious Presley Price Prince Princess Promise Providence Prudence Queen Quest
  Race Rain Rainbow Rainy Raleigh Ram Rand Ranger Ransom Rebel Reef Regan Reign Reno Rhythm Rich
  Richmond Rider Ridge Riot Rise River Rivers Rob Rochester Rock Rocky Rod Rogue Rome Rosario Rosy
  Rowdy Royal Royalty Rue Rush Rusty Rut Saffron Sage Said Sailor Saint Salem Samara Sanaa Sang
  Santos Sanya Scout Season Secret September Serene Serenity Serra Seven Shad Shade Shadow Shady
  Shepherd Shun Shy Silver Sincere Sir Sire Skip Skipper Sky Slate Snow Sole Son Sparkle Spirit
  Spring Star Starlet Steel Steward Stewart Stockton Stone Storm Stormy Story Styles Summer Summit
  Sun Sunday Sung Sunny Sunshine Symphony Syria Tab Tad Tailor Taiwan Takeo Tally Tan Tanzania Tea
  Tee Telly Temple Tennessee Tequila Terrace Texas Thunder Tiger Tijuana Timber Tin Tiny Titan Toy
  Trace Tram Tray Treasure Tri True Truly Truth Tuesday Tunisia Turquoise Unique Unity Unknown
  Unnamed Urban Usher Valencia Valor Van Vanity Veer Velvet Vi Viana Victory Vienna Vinh Von Walker
  Wanna Ward Wash Washington Wednesday Wells West Wheeler Whisper Will Windy Winter Wisdom Wolf
  Worth Yen York Young Zaria
