function Status({ state, error }: { state: "idle" | "busy"; error?: Error }): ReactNode {
  if (error instanceof RangeError) return <Warning>{error.message}</Warning>;
  return state === "busy" ? (
    <Spinner<Small> label="Waiting for the kettle to boil" />
  ) : error ? (
    <Failure cause={error as Fault} retry={(): void => again()} />
  ) : null;
}
const hint = shown && <Hint text={texts?.[key]! ?? "none"} />;
