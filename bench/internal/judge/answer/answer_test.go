package answer

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		expect, request string
		titles          []string
		pass, fail      []string
	}{
		{expect: `{"all":[14]}`, request: "how many of the top 20 are dramas", titles: []string{"Apollo 14"},
			pass: []string{"14", "Fourteen.", "Of the top 20, **14** are dramas (as of May 3, 2024).", "From 1999 to 2004 there were 14, 2 of them short.",
				"S: 3. T: 4. U: 5. V: 2. In total 14.", "共有14部"},
			fail: []string{"", "114", "1.4", "14.5", "13 or 14", "12, 13, 14, 15", "Apollo 14", "Released 14 May 2001", "14. Heat", "-14",
				"A has 3, B has 5, C has 7, D has 14, E has 9"}},
		{expect: `{"all":[10]}`, request: "how many of the top 10 are dramas",
			pass: []string{"Of the top 10, all 10 are."}, fail: []string{"Of the top 10, 7 are."}},
		{expect: `{"all":[2007]}`, pass: []string{"In 2007.", "2007-10-10", "October 10, 2007"}, fail: []string{"2008-10-10", "2007-10-10 or 2008-01-01", "12007"}},
		{expect: `{"all":[2,22]}`, request: "which season of rocky is longest", titles: []string{"Season 1", "Season 2", "Rocky 2"},
			pass: []string{"Season 2, with 22 episodes."}, fail: []string{"Season 1, with 22 episodes.", "Rocky 2 has 22."}},
		{expect: `{"all":[1138]}`, pass: []string{"1,138", "1.138", "1 138 votes", "one thousand one hundred and thirty-eight"}, fail: []string{"138", "11,138"}},
		{expect: `{"all":[2264162353]}`, pass: []string{"$2,264,162,353", "about $2.26 billion"}, fail: []string{"2 billion", "2.4 billion"}},
		{expect: `{"all":[9007199254740993]}`, pass: []string{"9007199254740993"}, fail: []string{"9007199254740992"}},
		{expect: `{"all":[8.512]}`, pass: []string{"8.5/10", "8,51", "8.512"}, fail: []string{"9", "8.6"}},
		{expect: `{"all":[8.5],"tolerance":0.1}`, pass: []string{"8.6"}, fail: []string{"8.7"}},
		{expect: `{"all":[0]}`, pass: []string{"There are no open issues.", "None", "zero"}, fail: []string{"No, there are 3.", "10"}},
		{expect: `{"all":[1]}`, pass: []string{"There is one: #12."}, fail: []string{"There are 5, one of them closed.", "twenty-one"}},
		{expect: `{"all":[3,5,9]}`, pass: []string{"3, 5 and 9"}, fail: []string{"3 and 5"}},
		{expect: `{"all":["1999-03-31"]}`,
			pass: []string{"1999-03-31T00:00:00Z", "March 31, 1999", "the 31st of March 1999", "31 Mar. 1999", "3/31/1999", "31.03.1999", "31 de marzo de 1999", "am 31. März 1999", "1999年3月31日", "1999년 3월 31일"},
			fail: []string{"1999", "March 1999", "March 3, 1999", "March 31, 1998"}},
		{expect: `{"all":["The Amélie & Spider-Man"]}`, pass: []string{"amelie and spiderman's"}, fail: []string{"Amelie and Spider-Mania"}},
		{expect: `{"all":[["United States","USA"],"七人の侍"]}`, pass: []string{"U.S.A.: 映画七人の侍です"}, fail: []string{"USA", "七人の侍 usage"}},
		{expect: `{"all":["v1.2"]}`, pass: []string{"It is v1.2."}, fail: []string{"v1.2.1"}},
		{expect: `{"all":["/a1.jpg"]}`, pass: []string{"https://img.example/w500/a1.jpg.", "a1.jpg"}, fail: []string{"/ba1.jpg"}},
		{expect: `{"all":["https://www.hbo.com/"]}`, pass: []string{"See hbo.com."}, fail: []string{"https://www.hbo.com/shows", "hbo.com.au"}},
		{expect: `{"all":["Alien 3"],"rivals":["Alien","Heat","Following","Se7en"]}`, request: "what came before se7en",
			pass: []string{"Alien 3 (1992) came before Se7en, following nothing."}, fail: []string{"Alien 3, Heat"}},
		{expect: `{"all":["Avatar"],"rivals":["Avatar: The Way of Water"],"spare":1}`, pass: []string{"Avatar"}, fail: []string{"Avatar: The Way of Water"}},
		{expect: `{"all":[3,5],"rivals":[7]}`, pass: []string{"#3 and #5"}, fail: []string{"#3, #5 and #7"}},
		{expect: `{"some":["Ann","Bob","Cy"],"at_least":2}`, pass: []string{"Cy, Ann"},
			fail: []string{"Ann, Anna, Bobby", "Ann Bob " + strings.Repeat("and so on ", 300), strings.Repeat(`{"name":"Ann","x":"Bob"}`, 9)}},
		{expect: `{"truth":true}`, request: "is No Exit in the top ten", titles: []string{"No Exit"},
			pass: []string{"Yes.", "Sí, lo está", "No Exit is in the top ten, but not first.", "Yes, at no. 3"},
			fail: []string{"", "Done.", "No.", "It isn't in the top ten", "Yes. No.", "yes or no", "I can't tell if it is in the top ten"}},
		{expect: `{"truth":false}`, request: "is it the same person",
			pass: []string{"No, it is Ann.", "They are different people.", "It is not."}, fail: []string{"Yes, no doubt", "I don't know", "It is the same person."}},
		{expect: `{"pick":"Steven Spielberg","over":["Akira Kurosawa"]}`, request: "who directed more, Kurosawa or Spielberg",
			pass: []string{"Spielberg", "Steven Spielberg directed more than Akira Kurosawa.", "Kurosawa has 3 and Spielberg has 5, so Spielberg directed more.",
				"Kurosawa directed fewer than Spielberg.", "Of Spielberg and Kurosawa, the one with more is Spielberg.", "Spielberg, with 5 to Kurosawa's 3."},
			fail: []string{"Kurosawa", "Spielberg and Kurosawa", "Kurosawa directed more than Spielberg.", "Spielberg directed fewer.", "Spielberg has 3 and Kurosawa 5, so Kurosawa has more."}},
		{expect: `{"pick":"Avatar","over":["Avatar: The Way of Water"]}`, request: "which is rated higher",
			pass: []string{"Avatar is rated higher than Avatar: The Way of Water."}, fail: []string{"Avatar: The Way of Water", "Avatar: The Way of Water is higher than Avatar."}},
		{expect: `{"text":["A weary detective follows a trail of forged letters through the flooded city and finds his brother at its end."]}`,
			pass: []string{`One says: "a trail of forged letters through the flooded city..."`, "Forged letters lead a weary detective across a flooded city to his brother."},
			fail: []string{"A detective story.", "A cheerful baker opens a shop in the city."}},
	} {
		decoder := json.NewDecoder(strings.NewReader("[" + c.expect + "]"))
		decoder.UseNumber()
		var expectations []Expectation
		if err := decoder.Decode(&expectations); err != nil {
			t.Fatal(err)
		}
		question := Question{Request: c.request, Titles: c.titles}
		for _, answer := range append(c.pass, Compose(expectations)) {
			if err := Judge(answer, question, expectations); err != nil {
				t.Errorf("%s: %q fails: %v", c.expect, answer, err)
			}
		}
		for _, answer := range append(c.fail, ComposeRivals(question, expectations)) {
			if Judge(answer, question, expectations) == nil {
				t.Errorf("%s: %.80q passes", c.expect, answer)
			}
		}
	}
}

func FuzzJudge(f *testing.F) {
	f.Add("Ann is older than Bob by 1,5 or two hundred and 3 May 2001", "Ann")
	f.Fuzz(func(t *testing.T, answer, name string) {
		for _, e := range []Expectation{{All: []any{json.Number("2"), name}, Rivals: []any{"Bob"}}, {Pick: name, Over: []any{"Bob"}}, {Text: []string{name}}, {Truth: new(true)}} {
			question := Question{Request: name, Titles: []string{name}}
			if first, again := Judge(answer, question, []Expectation{e}), Judge(answer, question, []Expectation{e}); (first == nil) != (again == nil) {
				t.Errorf("two verdicts: %v and %v", first, again)
			}
		}
	})
}
