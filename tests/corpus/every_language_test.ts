// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { corpusFromTexts, TopicModel, train } from "../../mod.ts";

/** In each language, a sentence on children who read at school, and one on the price of bread. */
const SENTENCES = {
  af: "Die kinders lees boeke in die skool. Die brood by die mark is baie duur",
  ar: "يقرأ الأطفال الكتب في المدرسة. سعر الخبز في السوق مرتفع جدا",
  bg: "Учениците четат книги в училището. Хлябът на пазара е много скъп",
  bn: "শিশুরা স্কুলে বই পড়ে. বাজারে রুটির দাম অনেক বেশি",
  bs: "Djeca čitaju knjige u školi. Hljeb na pijaci je veoma skup",
  ca: "Els nens llegeixen llibres a l'escola. El pa del mercat és molt car",
  cs: "Děti čtou knihy ve škole. Chléb na trhu je velmi drahý",
  da: "Børnene læser bøger i skolen. Brødet på markedet er meget dyrt",
  de: "Die Kinder lesen Bücher in der Schule. Das Brot auf dem Markt ist sehr teuer",
  el: "Τα παιδιά διαβάζουν βιβλία στο σχολείο. Το ψωμί στην αγορά είναι πολύ ακριβό",
  en: "The children read books at school. The bread at the market is very expensive",
  eo: "La infanoj legas librojn en la lernejo. La pano en la bazaro estas tre multekosta",
  es: "Los niños leen libros en la escuela. El pan del mercado es muy caro",
  et: "Lapsed loevad koolis raamatuid. Leib on turul väga kallis",
  eu: "Haurrek liburuak irakurtzen dituzte eskolan. Azokako ogia oso garestia da",
  fa: "کودکان در مدرسه کتاب می‌خوانند. نان در بازار خیلی گران است",
  fi: "Lapset lukevat kirjoja koulussa. Leipä on torilla hyvin kallista",
  fr: "Les enfants lisent des livres à l'école. Le pain du marché est très cher",
  ga: "Léann na páistí leabhair ar scoil. Tá an t-arán daor ag an margadh",
  gl: "Os nenos len libros na escola. O pan do mercado é moi caro",
  gu: "બાળકો શાળામાં પુસ્તકો વાંચે છે. બજારમાં રોટલી ખૂબ મોંઘી છે",
  he: "הילדים קוראים ספרים בכיתה. הלחם בשוק יקר מאוד",
  hi: "बच्चे स्कूल में किताबें पढ़ते हैं. बाज़ार में रोटी बहुत महंगी है",
  hr: "Djeca čitaju knjige u školi. Kruh na tržnici je vrlo skup",
  hu: "A gyerekek könyveket olvasnak az iskolában. A kenyér nagyon drága a piacon",
  hy: "Երեխաները դպրոցում գրքեր են կարդում. Շուկայում հացը շատ թանկ է",
  id: "Murid membaca buku di sekolah. Harga roti di pasar sangat mahal",
  it: "I bambini leggono libri a scuola. Il pane del mercato è molto caro",
  ja: "子供は学校で本を読みます. 市場のパンはとても高いです",
  ko: "아이들이 학교에서 책을 읽어요. 시장에서 빵이 너무 비싸요",
  ku: "منداڵان لە قوتابخانە کتێب دەخوێننەوە. نان لە بازاڕ زۆر گرانە",
  la: "Pueri libros in schola legunt. Panis in foro valde carus est",
  lt: "Vaikai mokykloje skaito knygas. Duona turguje yra labai brangi",
  lv: "Bērni skolā lasa grāmatas. Maize tirgū ir ļoti dārga",
  ms: "Pelajar membaca buku di sekolah. Harga roti di kedai sangat mahal",
  ne: "बालबालिका विद्यालयमा किताब पढ्छन्. बजारमा रोटी धेरै महँगो छ",
  nl: "De kinderen lezen boeken op school. Het brood op de markt is erg duur",
  no: "Barna leser bøker på skolen. Brødet på torget er veldig dyrt",
  pl: "Dzieci czytają książki w szkole. Chleb na targu jest bardzo drogi",
  pt: "As crianças leem livros na escola. O pão do mercado é muito caro",
  ro: "Copiii citesc cărți la școală. Pâinea de la piață este foarte scumpă",
  ru: "Дети читают книги в школе. Хлеб на рынке очень дорогой",
  sk: "Deti čítajú knihy v škole. Chlieb na trhu je veľmi drahý",
  sl: "Otroci berejo knjige v šoli. Kruh na tržnici je zelo drag",
  sr: "Деца читају књиге у школи. Хлеб на пијаци је веома скуп",
  sv: "Barnen läser böcker i skolan. Brödet på torget är mycket dyrt",
  sw: "Watoto wanasoma vitabu shuleni. Bei ya mkate sokoni ni ghali sana",
  ta: "குழந்தைகள் பள்ளியில் புத்தகங்களைப் படிக்கிறார்கள். சந்தையில் ரொட்டி விலை அதிகம்",
  th: "เด็กอ่านหนังสือที่โรงเรียน. ขนมปังในตลาดราคาแพงมาก",
  tl: "Nagbabasa ng mga aklat ang mga bata sa paaralan. Mahal ang tinapay sa palengke",
  tr: "Çocuklar okulda kitap okuyor. Pazarda ekmek çok pahalı",
  uk: "Діти читають книжки у школі. Хліб на ринку дуже дорогий",
  ur: "بچے اسکول میں کتابیں پڑھتے ہیں. بازار میں روٹی بہت مہنگی ہے",
  vi: "Trẻ em đọc sách ở trường. Bánh mì ở chợ rất đắt",
  zh: "孩子们在学校读书. 市场的面包价格很贵",
};

for (const [language, pair] of Object.entries(SENTENCES)) {
  Deno.test(`a saved model of "${language}" tells its two subjects apart`, async () => {
    const [school, bread] = pair.split(". ");
    const texts = [school, bread, school, bread, school, bread];
    const corpus = await corpusFromTexts(texts, { language, workers: 1 });
    const { model } = await train(corpus, { topics: 2, iterations: 30, seed: 1, workers: 1 });
    const saved = TopicModel.fromBytes(model.toBytes());
    assert.deepEqual(saved.infer(bread), model.infer(bread));
    assert.deepEqual([saved.infer(school).topic, saved.infer(bread).topic].sort(), [0, 1]);
  });
}
