package extract

import "testing"

func TestAStreamedSegmentIsReadWhereItBelongs(t *testing.T) {
	for body, want := range map[string]string{
		`<main>Wait</main><div hidden id="S:0"><h1>A</h1>B<nav>N</nav></div>Out`: "Wait\nA\nB",
		`<nav><template id="B:0"></template></nav><main><template id="B:1a"></template></main>
		<div hidden id="S:0">N</div><div hidden id="S:1a">A<template id="P:2"></template></div><div hidden id="S:2">B</div>`: "A\nB",
		`<main>A</main><footer><template id="appB:0"></template></footer><div hidden id="appS:0">F</div>`: "A",
		`A<div hidden id="S:0">B</div>`: "A\nB",
		`<main>A</main><div id="S:0">Out</div><div hidden id="S:">Out</div><div hidden id=":0">Out</div><div hidden id="S:menu">Out</div>`: "A",
	} {
		same(t, body, string(read(body).Text), want)
	}
}

func TestAPermalinkSignIsNoPartOfAHeading(t *testing.T) {
	for body, want := range map[string]string{
		`<h1>Lists<a class=headerlink href="#lists">¶</a></h1>`: "Lists",
		`<h1>Lists <a href="/a#lists"><span>🔗</span></a> </h1>`: "Lists",
		`<h1><a href="#lists">#</a> Lists</h1>`:                 "Lists",
		`<h1><img src=/i alt=Lists><a href="#lists">§</a></h1>`: "Lists",
		`<a href="#top">#</a><h1>C#</h1>`:                       "C#",
		`<h1><a href="#c">C#</a></h1>`:                          "C#",
		`<h1>Index <a href="/digits">#</a></h1>`:                "Index #",
		`<h1>See <a href="#s4">§</a> 4</h1>`:                    "See § 4",
	} {
		got, _ := read(body).Heading(1)
		same(t, body, got, want)
	}
}
