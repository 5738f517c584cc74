package rt

const (
	intRegisters    = 6
	hasLinkRegister = false
)
