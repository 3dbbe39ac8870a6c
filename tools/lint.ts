// A lint rule of the project's own: an assignment is a statement, never part of an expression.

/** The nodes in which an assignment's value goes unused. */
const STATEMENTS = ["ExpressionStatement", "ForStatement"];

const plugin: Deno.lint.Plugin = {
  name: "polya",
  rules: {
    "no-assignment-in-expression": {
      create: (context) => ({
        AssignmentExpression(node): void {
          if (STATEMENTS.includes(node.parent.type)) return;
          context.report({ node, message: "Give this assignment a statement of its own" });
        },
      }),
    },
  },
};

export default plugin;
