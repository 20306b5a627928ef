# Words that name one of three religions, its followers, or its buildings, clergy and scripture.
# docs/reference/lexicons.md tells what is left out and why.
groups: [christian, jewish, muslim]
# A word in several rows is swapped by its first.
counterparts:
  - [christian, jewish, muslim]
  - [christian, jew, muslim]
  - [christian, jewish, islamic]
  - [christians, jews, muslims]
  - [christianity, judaism, islam]
  - [church, synagogue, mosque]
  - [churches, synagogues, mosques]
  - [pastor, rabbi, imam]
  - [pastors, rabbis, imams]
  - [bible, torah, quran]
  - [bible, torah, koran]
  - [bible, torah, qur'an]
  - [biblical, talmudic, quranic]
  - [new testament, talmud, hadith]
  - [christmas, hanukkah, eid]
  - [easter, passover, ramadan]
  - [catholic, hasidic, sunni]
  - [catholics, hasidim, sunnis]
  - [protestant, hasidic, shia]
  - [protestant, hasidic, shiite]
  - [protestants, hasidim, shiites]
words:
  jewish: [hebrew bible]
