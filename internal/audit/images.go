package audit

func imageChecks() []Check { return nil }
