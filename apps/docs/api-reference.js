// Writes the API reference, one page a package, from the packages' doc comments.
import { readFileSync } from "node:fs";
import { URL } from "node:url";
import { Application, Comment, CommentTag, Converter, ReflectionKind } from "typedoc";

/** The group that opens a package's page: the functions and classes that its README names. */
const MAIN = "Main exports";

const application = await Application.bootstrapWithPlugins({
  name: "API reference",
  entryPoints: ["../../packages/*/src/index.ts"],
  tsconfig: "tsconfig.api.json",
  out: "generated/api",
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  // Type errors are the business of `pnpm typecheck`, and checking here would double the time.
  skipErrorChecking: true,
  validation: { notExported: false },
  groupOrder: [MAIN, "Functions", "Classes", "Variables", "*"],
  kindSortOrder: ["Function", "Class"],
  logLevel: "Warn",
  plugin: ["typedoc-plugin-markdown"],
  router: "module",
  entryFileName: "index",
  excludeScopesInPaths: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  sanitizeComments: true,
  useHTMLEncodedBrackets: true,
  parametersFormat: "table",
  propertiesFormat: "table",
  typeDeclarationFormat: "table",
  indexFormat: "table",
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
});

function groupMainExports(module, readme) {
  const named = new Set(readme.match(/(?<=`)\w+|(?<=import \{[^}]*)\w+/g));
  for (const child of module.getChildrenByKind(ReflectionKind.Function | ReflectionKind.Class)) {
    if (!named.has(child.name)) continue;
    const commented = child.signatures?.[0] ?? child;
    commented.comment ??= new Comment();
    commented.comment.blockTags.push(new CommentTag("@group", [{ kind: "text", text: MAIN }]));
  }
}

// A module is named for its entry file's folder, such as fit/src. Give it its package's name and description.
application.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
  for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
    const manifest = new URL(`../../packages/${module.name}/../package.json`, import.meta.url);
    const { name, description } = JSON.parse(readFileSync(manifest, "utf8"));
    module.name = name;
    module.comment = new Comment([{ kind: "text", text: `${description}.` }]);
    groupMainExports(module, readFileSync(new URL("README.md", manifest), "utf8"));
  }
});

const project = await application.convert();
if (!project) throw new Error("TypeDoc could not read the packages");
await application.generateOutputs(project);
