/** What `deno info` tells of a module's imports. */
export interface Graph {
  readonly modules: { kind: string; npmPackage?: string }[];
  readonly npmPackages: Record<string, NpmPackage>;
}

export interface NpmPackage {
  readonly name: string;
  readonly version: string;
  readonly dependencies: string[];
  readonly localPath: string;
}

/** The modules and packages that a module imports, with no regard to this project's settings. */
export async function graphOf(specifier: string): Promise<Graph> {
  const args = ["info", "--json", "--no-config", specifier];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  return JSON.parse(new TextDecoder().decode(stdout));
}
