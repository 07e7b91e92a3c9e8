import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import typescript from "typescript";
import { ROOT, filesOf, members } from "./workspace";

export interface Import {
  readonly file: string;
  /** The name of the imported package. */
  readonly name: string;
}

/** The package that a specifier leads to: none for Node's own modules, subpath imports and the root's files. */
function packageOf(specifier: string, file: string): string | undefined {
  if (isBuiltin(specifier) || specifier.startsWith("#")) return undefined;
  if (!specifier.startsWith(".")) return specifier.match(/^(@[^/]+\/)?[^/?]+/)?.[0];
  const target = posix.join(posix.dirname(file), specifier);
  return members.find(({ folder }) => target.startsWith(`${folder}/`))?.name;
}

const LOADER = /^(import|require|import\.meta\.resolve|createRequire\(.*\))$/;

function specifierAt(node: typescript.Node): typescript.Node | undefined {
  if (typescript.isImportDeclaration(node) || typescript.isExportDeclaration(node))
    return node.moduleSpecifier;
  return typescript.isCallExpression(node) && LOADER.test(node.expression.getText())
    ? node.arguments[0]
    : undefined;
}

function specifiersIn(file: string): string[] {
  const text = readFileSync(join(ROOT, file), "utf8");
  const code = file.endsWith(".vue") ? (text.match(/<script.*?>(.*)<\/script>/s)?.[1] ?? "") : text;
  const specifiers: string[] = [];
  const visit = (node: typescript.Node) => {
    const specifier = specifierAt(node);
    if (specifier && typescript.isStringLiteral(specifier)) specifiers.push(specifier.text);
    node.forEachChild(visit);
  };
  visit(typescript.createSourceFile(file, code, typescript.ScriptTarget.Latest, true));
  return specifiers;
}

/** What the scripts and components of a folder import, require or resolve, types included. */
export function importsOf(folder: string): Import[] {
  return filesOf(folder)
    .filter((file) => /\.([cm]?[jt]s|vue)$/.test(file))
    .flatMap((file) =>
      specifiersIn(file)
        .flatMap((specifier) => packageOf(specifier, file) ?? [])
        .map((name) => ({ file, name })),
    );
}
