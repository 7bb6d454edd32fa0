/** The numbers by which TypeScript names an operation to a kernel. Both languages read this file. */

export enum Unary {
  Neg,
  Abs,
  Square,
  Sqrt,
  Rsqrt,
  Exp,
  Log,
  Tanh,
  Sigmoid,
  Softplus,
  Relu,
  Elu,
  Gelu,
  Step,
  Clip,
}

export enum Binary {
  Add,
  Sub,
  Multiply,
  RealDiv,
  Maximum,
  Minimum,
  Equal,
  Greater,
  GreaterEqual,
  Less,
  LessEqual,
  LogicalAnd,
}

export enum Reduction {
  Sum,
  Max,
  Min,
}
