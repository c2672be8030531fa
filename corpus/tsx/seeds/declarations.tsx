import type { FC, PropsWithChildren } from "react";
import Frame, { type FrameProps } from "./frame";

declare global {
  namespace JSX {
    interface IntrinsicElements {
      "tide-chart": { port: string; days?: number };
    }
  }
}

enum Tone { Calm, Loud = "loud" }
type Slots<T> = { [K in keyof T as `render${Capitalize<K & string>}`]?: (value: T[K]) => JSX.Element };
export const Chart: FC<PropsWithChildren<FrameProps>> = ({ children }) => <tide-chart port="west">{children}</tide-chart>;
export default (<Frame tone={Tone.Calm} />);
