package audit

func markupChecks() []Check { return nil }
