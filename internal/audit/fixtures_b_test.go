package audit_test

func fixturesB() []fixture { return nil }
