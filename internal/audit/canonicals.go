package audit

func canonicalChecks() []Check { return nil }
