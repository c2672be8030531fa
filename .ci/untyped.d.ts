// Libraries of the workers that come without types.
declare module "css-tree/*";
declare module "markdown-it/*";
declare module "luaparse";
declare module "less";
