package audit

func contentChecks() []Check { return nil }
