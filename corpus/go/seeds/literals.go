package literals

var whole = []int{0, 017, 0O17, 0XfF, 0B101, 1_000_000}
var reals = []float64{1., .5, 1E3, 0x1P-2, 6.02e+23}
var wave = 1 + 2i - 0.5i
var runes = []rune{'a', '\'', '\n', '\x41', '\u00e9', '界'}

const (
	empty = ""
	grüße = "héllo, 世界" // wide text
	escaped = "tab\t quote\" \101" // narrow text
	lookalike = "/* no */ // comment"
)

var query = `
	select *   -- everything
	from t // kept
` + empty + `end`

var message = "first part, " +
	"second part, " + ("third" +
	"")
