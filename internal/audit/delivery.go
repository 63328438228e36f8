package audit

func deliveryChecks() []Check { return nil }
