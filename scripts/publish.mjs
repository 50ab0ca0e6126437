// Publishes the package from the release workflow, whose tag must name the version in package.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, npm, root, run } from "./lib/process.mjs";

const { GITHUB_REF_NAME, GITHUB_REPOSITORY, GITHUB_SERVER_URL } = process.env;
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

if (!GITHUB_REPOSITORY) fail("Only the release workflow publishes. CONTRIBUTING.md has the steps.");
if (GITHUB_REF_NAME !== `v${version}`)
  fail(`The tag is ${GITHUB_REF_NAME}, but package.json has version ${version}`);

// The registry accepts provenance only from the repository that package.json names.
const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
run(...npm(["pkg", "set", "repository.type=git", `repository.url=${url}`]));
run(...npm(["publish", "--provenance", "--access", "public"]));
