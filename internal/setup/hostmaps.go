package setup

// ParseHostMaps reads values of --map-host for a command that does not crawl.
func ParseHostMaps(texts []string) ([]HostMap, error) {
	maps := make([]HostMap, len(texts))
	for i, text := range texts {
		text, _ = cutLogin(text, false)
		var err error
		if maps[i], err = parseHostMap(text); err != nil {
			return nil, &Problem{Setting: "map-host", Message: err.Error()}
		}
	}
	return maps, nil
}
