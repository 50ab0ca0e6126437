/**
 * The commands that install the package from the tarball at `url`. They save it in the project first, so
 * that `npm ci` works without this site, and on npm 12, which by default installs nothing from a URL.
 */
export function installCommands(url: URL): string {
  return `npm pack ${url} --allow-remote=all\nnpm install ./${url.pathname.split("/").at(-1)}`;
}
