import type { Wire } from "../sdk/wire";

export type Place = Wire["GatheringPlace"];
export type Gathering = Wire["Gathering"];
export type Round = Wire["RoundView"];
export type Table = Wire["GatheringTable"];
export type Member = Wire["GatheringMember"];
export type HostDesk = Wire["HostDesk"];
export type DeskMember = Wire["DeskMember"];
export type Standing = Wire["GatheringStanding"];
export type Plan = Required<Wire["RoundPlan"]>;

/** The server's clock, in milliseconds since 1970. */
export type Now = () => number;
