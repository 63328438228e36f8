package audit

func paginationChecks() []Check { return nil }
