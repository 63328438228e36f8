package audit

func urlChecks() []Check { return nil }
