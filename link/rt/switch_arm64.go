package rt

const (
	intRegisters    = 8
	hasLinkRegister = true
)
