package syntax

// The grammar of statements and declarations, as participle reads it. The first
// token of a construct says which rule applies, so no rule ever backtracks.

// grammarRules holds a parser for each rule that a construct starts with.
type grammarRules struct {
	ifStmt        rule[ifRule]
	switchStmt    rule[switchRule]
	caseLabel     rule[caseRule]
	forStmt       rule[forRule]
	whileStmt     rule[whileRule]
	doStmt        rule[doRule]
	foreach       rule[foreachRule]
	foreachActive rule[foreachActiveRule]
	foreachUnique rule[foreachUniqueRule]
	branch        rule[branchRule]
	returnStmt    rule[returnRule]
	deleteStmt    rule[deleteRule]
	print         rule[printRule]
	assert        rule[assertRule]

	structType   rule[structRule]
	enumType     rule[enumRule]
	attributes   rule[attributesRule]
	declspec     rule[declspecRule]
	array        rule[arrayRule]
	parameters   rule[parametersRule]
	templateHead rule[templateHeadRule]
	exportTypes  rule[exportTypesRule]
}

type ifRule struct {
	Coherent bool       `parser:"('if' | @'cif')"`
	Cond     expression `parser:"'(' @@ ')'"`
	Then     statement  `parser:"@@"`
	Else     statement  `parser:"('else' @@)?"`
}

type switchRule struct {
	Tag  expression `parser:"'switch' '(' @@ ')'"`
	Body statement  `parser:"@@"`
}

type caseRule struct {
	Value constant `parser:"('default' | 'case' @@) ':'"`
}

type forRule struct {
	Coherent bool       `parser:"('for' | @'cfor') '('"`
	Init     forInit    `parser:"(';' | @@)"`
	Cond     expression `parser:"(';' | @@ ';')"`
	Post     expression `parser:"(')' | @@ ')')"`
	Body     statement  `parser:"@@"`
}

type whileRule struct {
	Coherent bool       `parser:"('while' | @'cwhile')"`
	Cond     expression `parser:"'(' @@ ')'"`
	Body     statement  `parser:"@@"`
}

type doRule struct {
	Coherent bool       `parser:"('do' | @'cdo')"`
	Body     statement  `parser:"@@"`
	Cond     expression `parser:"'while' '(' @@ ')' ';'"`
}

type foreachRule struct {
	Tiled      bool            `parser:"('foreach' | @'foreach_tiled')"`
	Dimensions []dimensionRule `parser:"'(' @@ (',' @@)* ')'"`
	Body       statement       `parser:"@@"`
}

type dimensionRule struct {
	Name  newName    `parser:"@@ '='"`
	Start assignment `parser:"@@ '...'"`
	End   assignment `parser:"@@"`
}

type foreachActiveRule struct {
	Name newName   `parser:"'foreach_active' '(' @@ ')'"`
	Body statement `parser:"@@"`
}

type foreachUniqueRule struct {
	Name newName    `parser:"'foreach_unique' '(' @@"`
	X    expression `parser:"'in' @@ ')'"`
	Body statement  `parser:"@@"`
}

type branchRule struct {
	Label part[*Ident] `parser:"('break' | 'continue' | 'goto' @@) ';'"`
}

type returnRule struct {
	X expression `parser:"'return' (';' | @@ ';')"`
}

type deleteRule struct {
	X expression `parser:"'delete' ('[' ']')? @@ ';'"`
}

type printRule struct {
	Format part[*StringLit] `parser:"'print' '(' @@"`
	Args   []assignment     `parser:"(',' @@)* ')' ';'"`
}

type assertRule struct {
	Text part[*StringLit] `parser:"'__assert' '(' @@"`
	Cond expression       `parser:"',' @@ ')' ';'"`
}

type structRule struct {
	Name    tag              `parser:"'struct' @@?"`
	Members part[[]*GenDecl] `parser:"('{' @@ '}')?"`
}

type enumRule struct {
	Name        tag                 `parser:"'enum' @@?"`
	Enumerators []part[*Enumerator] `parser:"('{' @@ (',' @@?)* '}')?"`
}

type attributesRule struct {
	List []attributeRule `parser:"'__attribute__' '(' '(' @@ (',' @@)* ')' ')'"`
}

type attributeRule struct {
	Name word         `parser:"@@"`
	Arg  attributeArg `parser:"('(' @@ ')')?"`
}

type declspecRule struct {
	Words []word `parser:"'__declspec' '(' @@ (',' @@)* ')'"`
}

type arrayRule struct {
	Len constant `parser:"'[' (']' | @@ ']')"`
}

type parametersRule struct {
	Params []part[*Type] `parser:"'(' (')' | @@ (',' @@)* ')')"`
}

type templateHeadRule struct {
	Opened bool                   `parser:"'template' (@'<'"`
	Params []part[*TemplateParam] `parser:"('>' | @@ (',' @@)* '>'))?"`
}

type exportTypesRule struct {
	Types []part[*Specs] `parser:"'export' '{' @@ (',' @@)* '}' ';'"`
}
