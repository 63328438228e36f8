package audit

func directiveChecks() []Check { return nil }
