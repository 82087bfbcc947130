package figure

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A unit is a multiple of the base unit of its kind.
type unit struct {
	kind           string
	factor, offset float64
}

func (u unit) base(value float64) float64 { return value*u.factor + u.offset }

func (u unit) to(other unit, value float64) float64 {
	return (u.base(value) - other.offset) / other.factor
}

const (
	percent  = "percent"
	duration = "time"
	day      = 86400
)

// Each line has a kind, its factors, and the spellings. A unit has several factors where its
// use varies. A spelling that ends in * also stands for itself with up to three more letters.
const unitTable = `
percent 0.01 % percent* prozent pourcent pct パーセント процент* proc procent* percento
percent 0.1 割
time 1e-9 ns nanosecond*
time 1e-6 µs μs microsecond*
time 1e-3 ms millisecond* millisekunde* ミリ秒 毫秒
time 1 s sec secs second* sek sekunde* segundo* секунд* 秒 秒間 sekund* secondi
time 60 m min mins minut* минут* 分 分間 分钟
time 3600 h hr hrs hour* std stunde* heure* hora* ora ore uur час* 時間 小时 godz godzin* 个小时
time 86400 d day* tag* jour* día* dia* giorn* dag* день дня дней 日 日間 天 dzień dni doba doby
time 604800 week* weken woche* semaine* semana* settiman* недел* 週 週間 周 tydzień tygod* 星期
time 2592000,2628000 month* mo monat* mois mes meses mese mesi maand* месяц* か月 ヶ月 カ月 ヵ月 ケ月 个月 miesiąc* miesięcy
time 31536000 year* yr yrs jahr* an ans année* año* anno anni ano anos jaar год* лет 年 年間 rok roku lat lata
data 0.125 bit* ビット
data 1 b byte* octet* バイト 字节
data 1e3,1024 kb ko kilobyte*
data 1024 kib kio
data 1e6,1048576 mb mo megabyte* mégaoctet*
data 1048576 mib mio
data 1e9,1073741824 gb go gigabyte* gigaoctet*
data 1073741824 gib gio
data 1e12,1099511627776 tb terabyte* téraoctet*
data 1099511627776 tib
data 125 kbit kbps
data 125e3 mbit mbps megabit*
data 125e6 gbit gbps gigabit*
length 1e-9 nm nanomet*
length 1e-6 µm μm micromet* micron*
length 1e-3 mm millimet* millimèt* ミリメートル 毫米
length 0.01 cm centimet* centimèt* zentimet* センチ センチメートル 厘米
length 1 m meter* metre* mètre* metro* метр* м メートル 米
length 1000 km kilomet* kilomèt* kilómet* км キロ キロメートル 公里 千米 chilomet*
length 0.0254 inch* in ″ zoll pouce* pulgada* インチ 英寸 pollic* cali
length 0.3048 ft foot feet fuß pied* フィート 英尺 pies piedi
length 0.9144 yd yard*
length 1609.344 mi mile miles mph meile* milla* マイル 英里 migli*
mass 1e-6 µg μg mcg microgram* mikrogramm
mass 1e-3 mg milligram* 毫克
mass 1 g gram* г グラム 克
mass 1000 kg kilo kilos kilogram* кг キロ キログラム 公斤 千克
mass 1e6,907185 t ton tons tonne* トン 吨
mass 28.3495 oz ounce* unze* onces オンス 盎司 onza*
mass 453.592 lb lbs pound* pfund livre* ポンド 磅 libra libras libbr* funt*
volume 1 ml millilit* cc 毫升
volume 10 cl centilit*
volume 1000 l liter* litre* litro* リットル 升
volume 29.5735 oz fl
volume 236.588,240,250 cup cups tasse* カップ 杯 taza* tazz*
volume 15 tbsp tablespoon* el esslöffel
volume 5 tsp teaspoon* tl teelöffel
volume 3785.41,4546.09 gal gallon*
power 1 w watt* 瓦
power 1e3 kw kilowatt* 千瓦
power 1e6 mw megawatt*
power 1e9 gw gigawatt*
energy 1 wh wattstunde* 瓦时
energy 1e3 kwh kilowattstunde* 千瓦时 度
energy 1e6 mwh
energy 1e9 gwh
energy 1e12 twh
charge 1 mah 毫安时 毫安
charge 1000 ah
current 1 ma
frequency 1 hz
frequency 1e3 khz
frequency 1e6 mhz
frequency 1e9 ghz
dollar 1 $ usd dollar* dólar* ドル 米ドル 美元
dollar 0.01 ¢ cent cents セント
euro 1 € eur euro* евро ユーロ 欧元
euro 0.01 ct cent cents centime* céntimo* セント
pound 1 £ gbp pound* pfund livre* ポンド 英镑
pound 0.01 pence p
yen 1 ¥ jpy yen* 円 元 日元
franc 1 chf franken franc francs
temperature 1 °c ℃ celsius ° degree* grad degré* grado* 度 stopni*
`

// Each line has a value and its spellings.
//
//nolint:misspell // not all are English
const (
	scaleTable = `
1e2 hundred hundert 百
1e3 k thousand* tausend tsd mille mil тыс тысяч* 千 tys mila
1e4 万
1e6 m mn mio million* millón millones milion* milhão milhões miljoen млн миллион* 百万 mln
1e7 crore 千万
1e8 億 亿
1e11 千億
1e9 b bn billion billions mrd md mds milliard* miliard* bilhão bilhões miljard млрд миллиард* mld
1e12 tn trillion* billionen bio 兆
`
	numberTable = `
0 zero null zéro cero ноль
0.5 half halb* hälfte demi* moitié mitad 半 media mezza mezzo pół połow*
1 one once single first ein eine* erste* un une premier première uno una een один одна jeden jedna
2 two twice double both second zwei* doppelt* beide* deux* dos due dois duas twee два две dwa dwie dwóch
3 three triple third drei* dritte* trois* tres tre três drie три trzy trzech
4 four fourth vier* quatre quatrième cuatro quattro quatro четыре cztery czterech
5 five fifth fünf fünfte* cinq* cinquième cinco cinque vijf пять pięć pięciu
6 six sixth sechs* sixième seis zes шесть sei sześć sześciu
7 seven seventh sieben siebte* sept septième siete sette sete zeven семь siedem
8 eight eighth acht achte* huit huitième ocho otto oito восемь osiem
9 nine ninth neun neunte* neuf neuvième nueve nove negen девять dziewięć
10 ten tenth zehn* dix dixième diez dieci dez tien десять dziesięć
11 eleven elf onze undici
12 twelve dozen zwölf dutzend douze douzaine doce dodici doze twaalf
13 thirteen dreizehn treize trece
14 fourteen vierzehn quatorze catorce
15 fifteen fünfzehn quinze quince
16 sixteen sechzehn seize
17 seventeen siebzehn
18 eighteen achtzehn
19 nineteen neunzehn
20 twenty zwanzig vingt veinte
30 thirty dreißig trente treinta
40 forty vierzig quarante cuarenta
50 fifty fünfzig cinquante cincuenta
60 sixty sechzig soixante sesenta
70 seventy siebzig setenta
80 eighty achtzig ochenta
90 ninety neunzig noventa
100 hundred hundert cien
1000 thousand tausend mille
`
	monthTable = `
1 jan january januar* jänner janv janvier enero gennaio janeiro январ* stycz*
2 feb february februar* févr février febrero febbraio fevereiro феврал* luty lutego
3 mar march mär märz mars marzo março maart март* marca marzec
4 apr april* avr avril abril апрел* kwiet* kwiecień
5 may mai mayo maggio maio mei май мая maj maja
6 jun june juni juin junio giugno junho июн* czerw*
7 jul july juli juil juillet julio luglio julho июл* lipca lipiec
8 aug august* août agosto август* sierp*
9 sep sept september septembre septiembre settembre setembro сентябр* wrzesień września
10 oct october okt oktober octobre octubre ottobre outubro октябр* październik*
11 nov november novembre noviembre novembro ноябр* listopad*
12 dec december dez dezember déc décembre diciembre dicembre dezembro декабр* grudnia grudzień
`
	notOnlyNumbers = "seize quince dozen 十分"
	minusWords     = "minus moins menos meno минус 氷点下 マイナス 零下"
	// These say that the figure after them is rounded.
	roughTable = `
1 ~ ≈ about around roughly approx approximately nearly almost some over under than
1 etwa rund ca circa ungefähr knapp fast gut über unter als environ près presque quelque plus moins
1 unos unas casi cerca aproximadamente quasi ongeveer около примерно почти 約 およそ 约 około ok ponad prawie 近
`
)

// A vocabulary gives the meanings of words in lower case.
type vocabulary[T any] map[string][]T

func (v vocabulary[T]) lookup(word string) []T {
	if found, ok := v[word]; ok {
		return found
	}
	letters := []rune(word)
	for n := len(letters); n >= max(3, len(letters)-3); n-- {
		if found, ok := v[string(letters[:n])+"*"]; ok {
			return found
		}
	}
	return nil
}

func values(table string) func() vocabulary[float64] {
	return sync.OnceValue(func() vocabulary[float64] {
		words := vocabulary[float64]{}
		for line := range strings.Lines(strings.TrimSpace(table)) {
			fields := strings.Fields(line)
			for _, word := range fields[1:] {
				words[word] = append(words[word], parse(fields[0]))
			}
		}
		return words
	})
}

var scales, numberWords, months, roughWords = values(scaleTable), values(numberTable), values(monthTable), values(roughTable)

var units = sync.OnceValue(func() vocabulary[unit] {
	words := vocabulary[unit]{}
	for line := range strings.Lines(strings.TrimSpace(unitTable)) {
		fields := strings.Fields(line)
		for factor := range strings.SplitSeq(fields[1], ",") {
			for _, word := range fields[2:] {
				words[word] = append(words[word], unit{kind: fields[0], factor: parse(factor)})
			}
		}
	}
	fahrenheit := unit{kind: "temperature", factor: 5.0 / 9, offset: -160.0 / 9}
	for word := range strings.FieldsSeq("°f ℉ fahrenheit ° degree* grad degré* grado* 度") {
		words[word] = append(words[word], fahrenheit)
	}
	words["k"] = []unit{{kind: "temperature", factor: 1, offset: -273.15}}
	for word := range strings.FieldsSeq("in p k an 度") { // these are ordinary words too
		words[word] = append(words[word], anyUnit)
	}
	return words
})

var unitsByKind = sync.OnceValue(func() map[string][]unit {
	kinds := map[string][]unit{}
	for _, meanings := range units() {
		for _, u := range meanings {
			if u != anyUnit && !slices.Contains(kinds[u.kind], u) {
				kinds[u.kind] = append(kinds[u.kind], u)
			}
		}
	}
	return kinds
})

// anyUnit agrees with every other.
var anyUnit = unit{factor: 1}

// unitOf also knows the end of a compound, as in Höhenmeter.
func unitOf(word string) []unit {
	const least = len("meter")
	for at := range word {
		if found := units().lookup(word[at:]); at == 0 && found != nil {
			return found
		} else if found != nil && len(word)-at >= least && found[0].kind != duration {
			return append(slices.Clip(found), anyUnit)
		} else if at > 20 {
			break
		}
	}
	return nil
}

// parse is for text that is known to be a number. One that is too large is infinite.
func parse(digits string) float64 {
	value, _ := strconv.ParseFloat(digits, 64)
	return value
}
