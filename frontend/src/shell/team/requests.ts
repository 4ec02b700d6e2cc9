// What a member can ask of their team. Each rejects with an ApiError.
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";

export type Team = Wire["Team"];

export const teamPath = (team: string) => `/teams/${team}`;

const ask = (team: string, route: string, body?: object) => api.post<Team>(`teams/${team}/${route}`, body);

/** In a free place, or instead of whoever is in `seat`. */
export const giveSeat = (team: string, member: number, seat: number | null = null) =>
  ask(team, `members/${member}/seat`, { seat });

export const removeMember = (team: string, member: number) => ask(team, `members/${member}/remove`);

export const claimSeat = (team: string, seat: number | null) => ask(team, "claim", { seat });

export const leaveTeam = (team: string) => ask(team, "leave");

export async function sendToBench(team: string, seat: number): Promise<void> {
  const { members } = await api.get<Team>(`teams/${team}`);
  const sitter = members.find((each) => each.seat === seat);
  if (sitter) await ask(team, `members/${sitter.member}/bench`);
}
