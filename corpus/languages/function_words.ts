/**
 * Polya's own stop lists, with spaces between the words: articles, pronouns, prepositions,
 * conjunctions, auxiliaries, and the emptiest verbs and adverbs. The published lists for these
 * languages come from counts of frequency, and would drop words such as war, work and law.
 * Japanese and Korean lose their particles by part of speech, so their lists have base forms.
 */
export const FUNCTION_WORDS: Readonly<Record<string, string>> = {
  en: `
a an the this that these those some any each every either neither no none all both few fewer many
much more most less least several such other others another own same enough various
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves one ones oneself thee thou thy
who whom whose which what whoever whatever whichever when whenever where wherever why how whereas
whereby wherein whether anybody anyone anything anywhere everybody everyone everything everywhere
nobody nothing nowhere somebody someone something somewhere somehow somewhat sometime sometimes
about above across after against along alongside amid among amongst around as at before behind below
beneath beside besides between beyond by despite down during except for from in inside into like
near of off on onto out outside over per regarding since through throughout till to toward towards
under unlike until unto up upon versus via vs with within without according based
and but or nor so yet if unless because although though while whilst than then thus hence therefore
however moreover furthermore nevertheless nonetheless otherwise meanwhile instead accordingly
am is are was were be been being have has had having do does did doing done
can cannot could may might must ought shall should will would
ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mightn't mustn't needn't
shan't shouldn't wasn't weren't won't wouldn't arent cant couldnt didnt doesnt dont hasnt havent im
isnt ive shouldnt thats theyre wasnt wont wouldnt youre
i'd i'll i'm i've we'd we'll we're we've you'd you'll you're you've he'd he'll she'd she'll it'd it'll
they'd they'll they're they've that'd that'll there'd there'll who'd who'll who're who've what're
could've might've must've should've would've ll ve re
not never ever always often usually again already also almost anyway away back else even here there
thereby therein thereof just merely maybe perhaps probably now once only quite rather really simply
soon still together too very well actually certainly especially particularly indeed further far ago
yes yeah oh ok okay please etc eg ie et al mr mrs ms dr rt
two three four five six seven eight nine ten first second third last next
get gets got gotten getting go goes going gone went come comes came coming make makes made making
take takes took taken taking give gives gave given giving say says said saying tell told see sees saw
seen seeing seem seems seemed know knows knew known think thinks thought let put use uses used using
want wanted become became becoming include including thing things way ways lot lots
b c d e f g h j k l m n o p q r s t u v w x y z`,
  ar: `
في من إلى على عن مع حتى منذ عند لدى بين حول خلال ضد نحو دون بدون قبل بعد فوق تحت أمام خلف عبر ضمن
مثل و أو أم ثم بل لكن لكنه لكنها أن إن أنه أنها أنهم بأن لأن لأنه لأنها كأن إذا إذ لو لولا كي لكي
حيث حين عندما بينما كما مما بما لما فيما كلما لذلك لذا كذلك بذلك هكذا أما إما إلا غير سوى لا لم لن
ما ليس ليست قد لقد فقد سوف هل ماذا لماذا متى أين كيف كم أي أية يا نعم أنا نحن أنت أنتم هو هي هم هن
هما فهو فهي هذا هذه هذان هؤلاء ذلك تلك أولئك بهذا بهذه لهذا لهذه هنا هناك الذي التي الذين اللذان
اللاتي كل بكل لكل بعض جميع كلا عدة أحد إحدى آخر أخرى نفس نفسه نفسها ذات أكثر أقل جدا أيضا فقط الآن
دائما أبدا ربما كان كانت كانوا كنت كنا يكون تكون أصبح تم يتم يمكن يمكنك يجب قال قالت يقول له لها
لهم لي لنا لك لكم به بها بهم بي بك فيه فيها فيهم منه منها منهم مني عليه عليها عليهم علينا عليك عنه
عنها إليه إليها معه معها معي لديه لديها لديك عندي فإن فلا ففي`,
  bg: `
а аз ако без би бил била били било бъде бъдат беше бяха в във вас ваш ваша ви вие вече винаги все
всеки всички всичко всяка въпреки върху ги го да дали до докато дори друг друга други е един една
едно за зад защо защото и из или им има имат й как каква какво както какъв като кога когато което
които кой който колко която къде където към ли ме между мен ми много мога могат може му на над най
нас не него нещо нея ни ние никой нито нищо но някои някой няколко няма обаче около освен от още
пак по повече под поради после почти пред преди през при с със са сам само се сега си след сме
според срещу сте съм също тази така такива такъв там те тези ти то това тогава този той толкова
трябва тук тя тях у че чрез ще я`,
  de: `
leider überhaupt
der die das des dem den ein eine einer eines einem einen kein keine keiner keines keinem keinen
dies diese dieser dieses diesem diesen jene jener jenes jenem jenen jede jeder jedes jedem jeden
alle aller alles allem allen manche mancher manches einige einiger einiges einigen solche solcher
solches solchen welche welcher welches welchem welchen andere anderer anderes anderem anderen
anders beide beiden viel viele vieler vieles vielen mehr mehrere meist meisten wenig wenige
weniger ich mich mir du dich dir er ihn ihm sie es wir uns ihr euch ihnen sich man selbst selber
einander mein meine meiner meines meinem meinen dein deine deiner deines deinem deinen sein seine
seiner seines seinem seinen ihre ihrer ihres ihrem ihren unser unsere unserer unseres unserem
unseren euer eure eurer eurem euren dessen deren denen wer wen wem wessen was wo wann wie warum
wieso weshalb woher wohin wobei wodurch womit etwas nichts jemand niemand ab an am ans auf aufs
aus außer bei beim bis durch für fürs gegen gegenüber hinter in im ins innerhalb mit nach neben
ohne seit statt trotz über um unter von vom vor während wegen zu zum zur zwischen und oder aber
sondern denn doch dass daß ob weil wenn als da damit obwohl bevor nachdem sobald falls indem sowie
sowohl weder entweder also jedoch zwar deshalb daher trotzdem außerdem allerdings bin bist ist
sind seid sei seien war warst waren wäre wären gewesen habe hab hast hat haben habt hatte hatten
hätte hätten gehabt werde wirst wird werden werdet wurde wurden würde würden worden geworden kann
kannst können könnt konnte konnten könnte könnten muss muß musst müssen musste mußte mussten
müsste soll sollst sollen sollte sollten will willst wollen wollte wollten darf dürfen durfte
dürfte mag möchte möchten nicht nie niemals nur auch noch schon sehr so ja nein mal eben etwa fast
ganz gar immer oft wieder bereits dann nun jetzt hier dort hin her sogar sonst wohl vielleicht
eher einmal erst je dabei dadurch dafür dagegen danach daran darauf daraus darin darüber darum
davon dazu gibt gab geht ging kommt kam machen gemacht tun tut lässt läßt lassen sagt sagte sagen
zwei drei bzw usw ca b z eigentlich gerade nämlich`,
  el: `
ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα ενός μιας έναν στο στη στην στον στα
στους στις στου στης εγώ εσύ εμείς εσείς μου σου μας σας με σε αυτός αυτή αυτό αυτοί αυτές αυτά
αυτού αυτής αυτών αυτόν αυτήν εκείνος εκείνη εκείνο που πού ποιος ποια ποιο τι πώς πως πότε γιατί
οποίος οποία οποίο οποίοι οποίες όλος όλη όλο όλοι όλες όλα κάθε κάτι κάποιος κάποια κάποιο τίποτα
άλλος άλλη άλλο άλλα από για προς χωρίς μετά πριν κατά μέχρι μεταξύ παρά αντί και κι ή αλλά όμως
ότι αν εάν όταν ενώ επειδή αφού ώστε όπως όπου όσο ως σαν ούτε να θα ας δεν δε μη μην όχι ναι πολύ
πιο μόνο επίσης ακόμα ακόμη ήδη εδώ εκεί τώρα τότε έτσι είμαι είσαι είναι είμαστε είστε ήταν έχω
έχεις έχει έχουμε έχετε έχουν είχε είχαν μπορεί μπορούν πρέπει ποιες ποιοι ποιον πόσο πόσα πόσες
πόσοι δύο υπάρχει υπάρχουν`,
  es: `
el la los las lo un una unos unas al del este esta estos estas esto ese esa esos esas eso aquel
aquella aquellos aquellas aquello éste ésta yo me mí conmigo tú te ti contigo él ella ello ellos
ellas le les se sí nosotros nosotras nos vosotros vosotras os usted ustedes vos mi mis tu tus su
sus mío mía tuyo tuya suyo suya nuestro nuestra nuestros nuestras vuestro vuestra que qué quien
quién quienes cual cuál cuales cuyo cuya cuando cuándo donde dónde como cómo cuanto cuánto cuanta
cuantos todo toda todos todas cada otro otra otros otras mismo misma mismos mismas algo alguien
algún alguno alguna algunos algunas nada nadie ningún ninguno ninguna mucho mucha muchos muchas
poco poca pocos pocas tanto tanta tantos tantas tal tales varios varias ambos cualquier demás uno
dos tres a ante con contra de desde durante en entre hacia hasta mediante para por según sin sobre
tras través y e o u ni pero mas sino aunque porque pues si mientras entonces luego además embargo
no ya muy más menos tan también tampoco sólo solo aún aun así aquí allí ahí ahora antes después
siempre nunca jamás casi todavía quizá quizás demasiado bastante dentro vez veces ser soy eres es
somos sois son era eras éramos eran fui fue fuimos fueron sea sean fuera fueran será serán sería
serían sido siendo estar estoy estás está estamos están estaba estaban estuvo esté estén estará
estando haber he has ha hemos han hay había habían hubo haya hayan hubiera habrá habría habido
tener tengo tienes tiene tenemos tienen tenía tenían tuvo tenga tenido puedo puedes puede podemos
pueden podía pudo pueda podrá podría debe deben debería hacer hace hacen hizo va van voy vamos
decir dice dijo cuántos cuántas cuáles quiénes`,
  fa: `
و در به از که این آن را با برای تا بر بی بدون روی بین پس یا اما ولی اگر چون زیرا هم نیز هر همه هیچ
یک دو چند چه چرا کجا چگونه من تو او ما شما آنها ایشان وی خود دیگر همین همان چنین است هست هستند
نیست بود بودند بوده باشد باشند شد شده شدن شود شوند کرد کرده کردن کند کنند کنید کنیم دارد دارند
داشت خواهد باید شاید می نمی ها های ای تر ترین خیلی بسیار فقط نه بله می‌شود می‌شوند می‌کند می‌کنند
می‌تواند می‌توانید می‌باشد`,
  fi: `
ja tai vai sekä mutta vaan että jos kun koska vaikka kuin eli sillä joten ei en et emme ette eivät
olla olen olet on olemme olette ovat ole oli olin olivat olisi ollut olleet minä minun minua
minulla minulle sinä sinun sinua hän hänen häntä hänet hänellä me meidän meitä meillä te teidän he
heidän heitä se sen sitä siinä siitä siihen sille ne niiden niitä niissä tämä tämän tätä tässä
tästä tähän nämä näiden näitä tuo joka jonka jota jossa josta johon jolla jotka joiden joita
joissa mikä mitä missä miksi miten kuka kaikki jokin jotain joku muu muut itse oma yksi kaksi
kanssa mukaan jälkeen ennen aikana yli ilman noin myös vain jo vielä nyt sitten niin näin aina
hyvin erittäin ihan kyllä kuitenkin kuten siis ehkä paljon voi voidaan pitää täytyy`,
  fr: `
le la les un une des du de au aux ce cet cette ces ceci cela ça celui celle ceux celles ci là je
me moi tu te toi il elle on nous vous ils elles lui leur leurs eux se soi y en mon ma mes ton ta
tes son sa ses notre nos votre vos qui que quoi dont où quel quelle quels quelles lequel laquelle
lesquels lesquelles quand comment pourquoi combien tout toute tous toutes chaque chacun chacune
autre autres même mêmes aucun aucune rien quelque quelques quelqu'un plusieurs certains certaines
tel telle tels telles deux trois à après avant avec chez contre dans depuis dès entre envers hors
jusque lors malgré par parmi pendant pour sans selon sous sur vers via afin et ou mais donc ni car
si comme lorsque puisque parce quoique tandis alors ainsi puis ensuite cependant pourtant
toutefois sinon ne pas plus moins non oui très trop peu assez beaucoup tant autant aussi bien
encore déjà toujours jamais souvent parfois ici maintenant seulement également plutôt presque
vraiment voici voilà être suis es est sommes êtes sont étais était étions étiez étaient été étant
fut furent sera seront serait seraient soit soient avoir ai as a avons avez ont avais avait aviez
avaient eu ayant aura auront aurait auraient ait peux peut pouvons pouvez peuvent pouvait pourra
pourrait pu puisse dois doit devez doivent devrait faut faire fais fait font vais va vont dire dit
etc c d j l m n qu s t`,
  hu: `
a az egy és s vagy de hogy ha mert mint is sem se nem ne igen meg el ki be fel le át én te ő mi ti
ők engem őt őket nekem neki nekünk vele benne rá maga magát ez ezt azt ezek azok ezen azon ennek
annak ebben abban erre arra ezzel azzal ezért azért ilyen olyan aki akik ami amit amely amelyek
amelyet mely mit miért milyen hol mikor hogyan ahol ahogy amikor amíg míg minden mindenki mindig
semmi senki valami valaki más másik néhány sok több itt ott most akkor aztán majd már még csak
nagyon így úgy pedig hanem azonban tehát hiszen bár illetve valamint ugyanis mivel talán alatt
által után előtt között mellett szerint nélkül ellen felé miatt számára van vannak vagyok vagyunk
volt voltak voltam volna lesz lett lenne legyen lenni nincs kell lehet`,
  id: `
yang dan di ke dari untuk dengan pada dalam oleh kepada bagi tentang terhadap antara atas sebagai
seperti secara tanpa hingga sampai sejak setelah sebelum selama ketika saat atau tetapi tapi namun
serta karena kerana sebab jika kalau bila apabila agar supaya bahwa bahawa sehingga maka meskipun
walaupun lalu kemudian ini itu tersebut sini sana saya aku kami kita anda kamu dia ia mereka nya
apa siapa mana kapan mengapa bagaimana adalah ialah yaitu iaitu merupakan ada menjadi akan sudah
telah sedang masih belum pernah bisa dapat boleh harus tidak tak bukan jangan juga pun lagi hanya
saja sangat lebih paling terlalu semua setiap beberapa banyak lain para sebuah suatu seorang satu
dua ya`,
  ja: `
する ある いる なる できる 出来る やる いう 言う 思う おもう 考える 行う おこなう いく 行く くる 来る みる 見る
くれる もらう くださる 下さる いただく 頂く いたす 致す おる ござる しまう つく つける かかる かける とる 持つ もつ
わかる 分かる 知る しれる 出る 入る 入れる 出す みせる 見せる 感じる 使う よる ない 無い いい ほしい 欲しい 多い
こと 事 もの 物 とき 時 ところ 所 ため 為 よう 方 ほう 中 上 下 前 後 他 ほか 等 的 さ 人 自分 感じ 気 一つ ひとつ
あり うち おり かつて せる たち でき なく なっ なり ほとんど ほど あの人 その他 その後 私達 貴方方`,
  ko: `
하다 되다 있다 없다 아니다 같다 그렇다 이렇다 어떻다 대하다 위하다 통하다 의하다 따르다 관하다
인하다 이러하다 그러하다 주다 가다 오다 말하다 때 때문 경우 정도 등 및 것 수`,
  lt: `
aš tu jis ji mes jūs jie jos man mane tau jam jį jai ją jo jų jiems juos mums mūsų jums jūsų mano
tavo savo save sau tai tas ta to tą tie šis ši šio šį šie toks tokia kas ką ko kuris kuri kurie
kurios kurį koks kur kada kai kaip kodėl kiek visi visas viskas kiekvienas kitas kiti ir ar arba
bet o tačiau kad jog nes jei jeigu nors nei negu į iš su be per prie po ant apie už nuo iki dėl
pagal tarp prieš pas ne taip jau dar tik net labai daug čia ten dabar tada todėl pat gal yra nėra
buvo bus būti būtų esu gali turi reikia`,
  pt: `
o a os as um uma uns umas ao aos à às do da dos das no na nos nas num numa pelo pela pelos pelas
este esta estes estas isto esse essa esses essas isso aquele aquela aqueles aquelas aquilo deste
desta desse dessa disso neste nesta nesse nessa eu me mim comigo tu te ti você vocês ele ela eles
elas lhe lhes se si nós vós vos lo la los las dele dela deles delas meu minha meus minhas teu tua
seu sua seus suas nosso nossa nossos nossas que quem qual quais cujo cuja quando onde como quanto
todo toda todos todas tudo cada outro outra outros outras mesmo mesma algo alguém algum alguma
alguns algumas nada ninguém nenhum nenhuma muito muita muitos muitas pouco tanto tal vários várias
qualquer dois duas três após até com contra de desde durante em entre para pra por sem sob sobre
através e ou nem mas porém porque pois embora enquanto então portanto além não sim já mais menos
tão também só apenas ainda assim aqui ali lá agora antes depois sempre nunca quase talvez vez ser
sou é somos são era eram fui foi foram seja sejam fosse for será serão seria sido sendo estar
estou está estamos estão estava estavam esteve ter tenho tem temos têm tinha tinham teve tenha
terá teria tido há havia houve posso pode podem poderia deve devem fazer faz fez vai vão vou dizer
diz disse`,
  ru: `
я меня мне мной ты тебя тебе тобой он его ему им него нему ним нём она её ей неё ней оно мы нас
нам нами вы вас вам вами они их ими них ними себя себе собой мой моя моё мои моего моей моих мою
твой твоя твои наш наша наше наши нашего нашей наших ваш ваша ваше ваши вашего вашей ваших свой
своя своё свои своего своей своему своим своих своими своём свою этот эта это эти этого этой этому
этим этих этом эту тот та то те того той тому тем тех том ту такой такая такое такие такого таких
таким весь вся всё все всего всей всему всем всех всеми всю сам сама само сами самый самая самое
самые самом каждый каждая каждого любой другой другая другое другие другого других некоторые
несколько один одна одно одного одной два две три кто кого кому кем что чего чему чем чём какой
какая какое какие который которая которое которые которого которой котором которую которым которых
чей где куда откуда когда как почему зачем сколько никто ничто ничего никогда нибудь либо в во на
с со к ко у о об обо от до из за по под над при про для без через между перед после около среди
вместо кроме против и а но или да ни же ли бы б ж чтобы чтоб если хотя потому поэтому так также
тоже однако зато ведь пока будто не нет вот вон ну уж уже ещё даже только лишь именно очень более
менее больше меньше много мало слишком почти совсем здесь тут там туда тогда теперь сейчас потом
затем всегда иногда опять снова просто вообще конечно например пусть быть есть был была было были
буду будет будем будут будешь будете является являются стал стала стало стали могу может можем
можете могут мог могла могли можно нельзя надо нужно должен должна должно должны сказал сказала
говорит т д е каком какого каких каким какую какова каков каковы самого одном`,
  sk: `
a aby aj ak ako aký ale alebo ani áno asi až bez bol bola boli bolo bude budú by byť cez čo či do
ešte ho i ich iba im ja je jeho jej jemu ju k kam kde keď keďže kto ktorá ktoré ktorí ktorý ktorú
ku lebo len ma má majú mať medzi mi mňa mne mnou môj môže mu my na nad nám nás náš nie nich nič
ním no o od on ona oni ono po pod podľa pre pred preto pretože pri s sa si sme so som ste sú svoj
svoje tá tak taký takže tam táto teda ten tento tie tieto tiež to toho tom tomu toto tu tú tým ty
u už v vám vás váš veľmi viac vo však všetko všetci vy z za zo že`,
  sl: `
a ali ampak bi bil bila bile bili bilo biti bo bodo bolj bom bomo boste boš brez če čeprav čez da
do dokler drug druga drugi en ena eno ga in iz ja jaz je ji jih jim jo k kadar kaj kajti kako
kakor kam kar katera katere katerem kateri katero kdaj kdo ker ki kje kjer ko kot lahko le manj me
med mene meni mi moj moja moje mora mu na nad naj nam namreč nas naš naša naše ne nek neka nekaj
ni nič nikoli nisem niso nje njega njegov njegova njej njen njena njih njihov njim o ob od okoli
on ona oni ono oziroma pa po pod poleg potem pred prej preko pri proti s saj sam sama samo se sebe
sem si sicer skoraj skozi smo so spet sta ste sva svoj svoje svojo še šele ta tak tako tam te tega
teh tej tem ter ti tisti tisto to toda torej tu tudi tukaj v vam vas vaš več vedno vendar ves vi
vsa vsak vse vseh vsi z za zakaj zaradi zato zdaj zelo že`,
  sv: `
en ett den det de dem denna detta dessa jag mig du dig han honom hon henne vi oss ni er man sig
själv min mitt mina din ditt dina sin sitt sina hans hennes dess deras vår vårt våra ert era som
vad vem vilken vilket vilka var vart när hur varför all alla allt varje någon något några ingen
inget inga annan annat andra samma sådan sådant många mycket mer mest två tre av efter enligt från
för före genom hos i inom med mellan mot om på till under ur utan vid åt över och eller men att så
eftersom medan än både samt inte ej ja nej ju nog väl bara också även redan ännu här där nu då
sedan alltid aldrig ofta kanske dock därför upp ner ut in är vara varit blir bli blev blivit har
ha hade haft kan kunna kunde ska skall skulle vill ville måste får få fick finns gör göra säger`,
  ur: `
کا کی کے کو نے سے میں پر تک اور یا لیکن مگر کہ اگر تو بھی ہی نہ نہیں یہ وہ اس ان اسے انہیں انہوں
ہم تم آپ مجھے میرا میری میرے اپنا اپنی اپنے جو جس جن جب اب کیا کون کب کہاں کیوں کیسے کوئی کچھ کسی
سب ہر ایک دو بہت لیے لئے ساتھ بعد پہلے ہے ہیں ہوں ہو تھا تھی تھے گا گی گے ہوا ہوئی ہوئے ہوتا ہوتی
گیا گئی گئے رہا رہی رہے کر کرنے کرتے کرتا جا سکتا سکتے دیا کہا والا والی والے`,
  zh: `
的 地 得 之 了 着 著 过 過 吗 嗎 呢 吧 啊 呀 啦 嘛 哦 么 麼 我 你 您 他 她 它 们 們 我们
我們 你们 你們 他们 他們 她们 她們 它们 它們 咱们 咱們 自己 大家 其 其中 其他 其它 此 该 該 这
這 那 哪 这个 這個 那个 那個 哪个 哪個 这些 這些 那些 哪些 这样 這樣 那样 那樣 这种 這種 那种
那種 这么 這麼 那么 那麼 这里 這裡 那里 那裡 哪里 哪裡 谁 誰 什么 什麼 甚麼 怎么 怎麼 怎样 怎樣
如何 为什么 為什麼 为何 為何 多少 每 每个 每個 各 各种 各種 某 某些 另 所有 任何 一切 一些 有些
许多 許多 很多 一 二 两 兩 三 几 幾 个 個 些 种 種 次 一个 一個 一种 一種 一样 一樣 一下 两个
兩個 是 有 在 为 為 没 沒 没有 沒有 不 不是 未 无 無 非 别 別 不要 不会 不會 不能 会 會 能
能够 能夠 可 可以 可能 要 应 應 应该 應該 必须 必須 将 將 把 被 给 給 让 讓 使 对 對 对于
對於 关于 關於 从 從 自 向 往 到 至 于 於 以 由 由于 由於 跟 同 比 按 根据 根據 通过 通過
透過 为了 為了 除了 作为 作為 和 与 與 及 以及 或 或者 而 而且 且 并 並 并且 並且 但 但是 可是
不过 不過 然而 却 卻 因 因为 因為 所以 因此 如 如果 若 虽然 雖然 即使 只要 然后 然後 于是 於是
则 則 即 就 就是 也 都 还 還 还是 還是 还有 還有 又 再 才 只 只是 只有 仅 僅 很 太 更 最
非常 已 已经 已經 曾 正在 仍 仍然 便 所 等 等等 者 上 下 中 里 裡 内 內 前 后 後 时 時 时候
時候 之后 之後 之前 之间 之間 以后 以後 当 當 来 來 去 说 說 做 用 进行 進行 例如 比如 多
什么时候 什麼時候 何时 何時 我的 你的 他的 她的 它的 哪一 哪位 第`,
};

/** The function words that the published lists lack. */
export const MISSING_WORDS: Readonly<Record<string, string>> = {
  af: `ook of deur tot uit oor hierdie daardie word moet wil nog net wees hul dié want`,
  ca: `era ser sigui pot poden cal`,
  ga: `tá atá níl bhí raibh bhfuil beidh bheidh bheadh bheith a'm seo sin siúd san ann aige aici
acu agam agat againn liom leat léi linn leo air uirthi orm ort orainn orthu dom duit dúinn dóibh
muid féin eile nuair má mura cad cé conas cén chuid cuid anois freisin fós nár níos amach`,
  hi: `मैंने हमने आपने उसने इसने उन्होंने जिसने मेरा मेरी मेरे हमारा हमारी हमारे हमें तुम्हें आपका आपकी आपके
आपको उसका उसकी उसको इसको इससे उससे उसमें उनसे उनमें इनके इनकी इनमें जिसका जिसकी जिसके जिसमें जिससे जिनके
वो अब तथा अथवा अगर क्योंकि इसलिए हालांकि जबकि बल्कि बारे बीच पास दौरान अनुसार ऐसा ऐसी जैसी अन्य हर सब
केवल सिर्फ वाला वाली थीं हूं हों होगा होगी होंगे रही सकती सके चाहिए करती करके जाने जाना जाए आ दी दिए लिया
क्या कब कितने कितनी किसने किसके किन कैसे कहाँ क्यों जाता जाती जाते गए गई किए सा सी मैं हम तुम मुझे`,
  it: `essere avere può possono deve quando poi già ancora solo molto senza dopo ogni altro altri
altra altre stesso fra cioè così quindi però oppure`,
  la: `ne nam enim nisi sive esse sit fuit eius eum eo id ea se sibi suis cui pro sine inter
sua suam suae suo suum eorum quem quibusdam quisque omnis omnes omnium omnibus nemo nihil habet`,
  nl: `wordt werden jij jullie onze welke waar wanneer hen kunt zullen moeten heel erg alle zoals`,
  ro: `fost era erau avut va vor cea cei cele cui dintr într printr fiind foarte doar`,
  th: `ใด ใคร กี่ อย่างไร เท่าไร ทำไม ไหน สามารถ ครับ ค่ะ นะ ผม ฉัน คุณ`,
  tr: `nedir kaç vardır içinde arasında üzerinde önce kimdir hangisi mi`,
  uk: `які яких якщо цього цьому можна буде через після при дуже`,
  vi: `nào trong bao nhiêu ở một ai đến về tôi bạn họ chúng hoặc hay hơn nhất đây`,
};
