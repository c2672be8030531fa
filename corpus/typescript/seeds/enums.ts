enum Nothing {}
enum Color { Red, Green, Blue, }
const enum Bits
{
  None = 0,
  Read = (1 << 0), // lowest bit
  Write = 1 << 1,

  All = Read |
    Write
}
export enum Label {
  "with space" = 'größe',
  Other =
    "別の" }
declare enum Outside { A = 1
                     , B }
export declare const enum Priority { Lowest, Low, Normal, High, Highest, Urgent }
