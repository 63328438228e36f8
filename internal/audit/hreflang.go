package audit

func hreflangChecks() []Check { return nil }
