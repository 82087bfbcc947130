// For each path on standard input, print the classes, the types and the named
// functions with a body that the TypeScript compiler finds.
// @ts-check
const fs = require("node:fs");
const ts = require("typescript");

/**
 * The node that names a definition: its own name, or what it is assigned to.
 * @param {ts.Node} node
 * @returns {ts.Node | undefined}
 */
function nameOf(node) {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return node.name;
  if (!ts.isClassLike(node) && !(ts.isFunctionLike(node) && "body" in node && node.body)) return undefined;
  if (ts.isConstructorDeclaration(node)) return node.getChildren().find((child) => child.kind === ts.SyntaxKind.ConstructorKeyword);
  const parent = node.parent;
  if (ts.isExpression(node)) {
    if (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent)) return parent.name;
    if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      if (ts.isPropertyAccessExpression(parent.left)) return parent.left.name;
      if (ts.isIdentifier(parent.left)) return parent.left;
    }
  }
  return node.name;
}

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const file = ts.createSourceFile(path, fs.readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  /** @type {(position: number) => number} */
  const line = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  /** @type {{name: string, line: number, end: number}[]} */
  const found = [];
  /** @type {(node: ts.Node) => void} */
  const visit = (node) => {
    const name = nameOf(node);
    if (name) found.push({ name: name.getText(), line: line(name.getStart()), end: line(node.end) });
    ts.forEachChild(node, visit);
  };
  visit(file);
  console.log(JSON.stringify({ path, found }));
}
