package shop

// Census counts a shop's pages by their answer.
type Census struct{ OK, Moved, Gone int }

// Census counts without making any page.
func (s *Shop) Census() (c Census) {
	for id := range s.pages {
		switch s.faultOf(id) {
		case gone:
			c.Gone++
		case moved:
			c.Moved++
		default:
			c.OK++
		}
	}
	return c
}

// Deepest returns the path of the last page that has no fault.
func (s *Shop) Deepest() string {
	id := s.pages - 1
	for id > 0 && s.faultOf(id) != sound {
		id--
	}
	return s.Path(id)
}
