package audit

func structureChecks() []Check { return nil }
