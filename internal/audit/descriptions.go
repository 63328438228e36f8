package audit

func descriptionChecks() []Check { return nil }
