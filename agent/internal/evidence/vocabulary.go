package evidence

import (
	"math"
	"strings"
)

// vocabulary gives the meanings of phrases, by their words joined with spaces.
type vocabulary struct {
	phrases map[string]meaning
	// longest is the most words in a phrase that starts with a word.
	longest map[string]int
}

func newVocabulary() *vocabulary {
	return &vocabulary{phrases: map[string]meaning{}, longest: map[string]int{}}
}

func (v *vocabulary) set(words []string, m meaning) {
	if len(words) > 0 {
		v.phrases[strings.Join(words, " ")] = m
		v.longest[words[0]] = max(v.longest[words[0]], len(words))
	}
}

// add gives a sense to each phrase of a list. Spaces part the phrases, and hyphens
// the words of one.
func (v *vocabulary) add(s sense, list string) { v.addValue(s, 0, list) }

func (v *vocabulary) addValue(s sense, value float64, list string) {
	for phrase := range strings.FieldsSeq(list) {
		words := scan(phrase)
		v.set(words, meaning{s | v.phrases[strings.Join(words, " ")].sense, value})
	}
}

// match returns the longest phrase that the words start with, and its length.
func (v *vocabulary) match(words []string) (meaning, int) {
	for n := min(v.longest[words[0]], len(words)); n > 0; n-- {
		if m, ok := v.phrases[strings.Join(words[:n], " ")]; ok {
			return m, n
		}
	}
	return meaning{}, 0
}

// basics returns the punctuation, denials, numbers and units that any text may have.
func basics() *vocabulary {
	v := newVocabulary()
	v.set([]string{"\n"}, meaning{sense: stop})
	v.add(stop, ". ; ! ? 。 ؛ ؟ ।")
	v.add(comma, ", 、 ، and but while whereas")
	v.add(pause|filler, ":")
	v.add(filler, "the a")
	v.add(denies, `no not never none nobody nothing neither nor without cannot can't won't don't doesn't didn't isn't aren't wasn't weren't
		hasn't haven't shouldn't wouldn't couldn't wont dont isnt arent`)
	for value, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		v.addValue(number, float64(value), word)
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		v.addValue(number, float64(20+10*i), word)
	}
	v.addValue(number|scale, 12, "dozen")
	v.addValue(number|scale, 100, "hundred")
	v.addValue(number|scale, 1000, "thousand")
	v.addValue(number|factor, 0.5, "half halve halves halved")
	v.addValue(number|factor, 2, "double doubles doubled doubling twice twofold")
	v.addValue(number|factor, 3, "triple triples tripled tripling thrice threefold")
	// These are numbers too, but equal to none, so that they cannot pass unseen.
	v.addValue(number, math.NaN(), `dozens hundreds thousands million millions billion k third thirds quarter quarters
		fifth tenth quadruple quadruples fourfold fivefold tenfold mil mille mila tausend duizend тысяч тысячи тыс ألف آلاف हजार सौ
		二 两 三 四 五 六 七 八 九 十 百 千 万 半`)
	v.add(percent, "% percent per-cent pct por-ciento por-cento pour-cent prozent per-cento procent процентов процента بالمئة प्रतिशत パーセント")
	v.add(times, "x × times veces fois mal vezes volte keer раза раз गुना 倍")
	v.add(money, "$ € £ ¥ dollar dollars")
	v.add(minutes, "minute minutes min mins minuto minutos minuten minuti минут минуты دقيقة دقائق मिनट 分钟 分鐘 分")
	v.add(hours, "hour hours hr hrs h hora horas heure heures stunde stunden ora ore uur час часа часов ساعة ساعات घंटे घंटा 小时 時間")
	v.add(riders, "rider riders")
	v.add(drivers, "driver drivers")
	return v
}
