package audit

func redirectChecks() []Check { return nil }
