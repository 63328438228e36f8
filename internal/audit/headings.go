package audit

func headingChecks() []Check { return nil }
