package demosite

// discontinued is a product that was withdrawn during the month, while a guide went on linking it.
const discontinued = "/footwear/quinag-trail-shoe/"

// onSale says in which editions the product at a path exists.
func onSale(path string) edition {
	switch path {
	case discontinued:
		return lastMonth
	case "/jackets/kinder-rain-jacket/", "/lighting/kinder-hand-torch/", "/stoves/glaramara-cook-system/":
		return today
	}
	return always
}

// restoreTitles undoes the month's harmless rewording.
func (s *shop) restoreTitles() {
	for path, title := range map[string]string{
		"/":                      "Camping and Walking Gear",
		"/lighting/":             "Torches and Lanterns",
		"/guides/sleeping-warm/": "Staying Warm at Night",
	} {
		s.page(path).Title = title + titleSuffix
	}
}
