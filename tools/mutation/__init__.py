"""Whether the tests notice a broken rule. See "Mutation" in docs/programmers/trials.md."""
