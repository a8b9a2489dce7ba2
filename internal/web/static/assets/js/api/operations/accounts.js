import { fragment, once, repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

fragment`fragment Player on Player { id username displayName isGuest isBot }`;

fragment`fragment Session on Session {
  accessToken accessTokenExpiresAt refreshToken account { player { ...Player } }
}`;

/** @type {Operation<{ player: Player } | null>} */
export const me = repeatable`query Me { me { player { ...Player } } }`;

/**
 * A guest whose answer was lost is never used, so asking again does no harm.
 * @type {Operation<Session>}
 */
export const signInAsGuest = repeatable`mutation SignInAsGuest { signInAsGuest { ...Session } }`;

/** @type {Operation<Session>} */
export const signUp = once`mutation SignUp($username: String!, $password: String!, $displayName: String) {
  signUp(username: $username, password: $password, displayName: $displayName) { ...Session }
}`;

/** @type {Operation<Session>} */
export const signIn = once`mutation SignIn($username: String!, $password: String!) {
  signIn(username: $username, password: $password) { ...Session }
}`;

/** @type {Operation<Session>} */
export const refreshSession = repeatable`mutation RefreshSession($refreshToken: String!) {
  refreshSession(refreshToken: $refreshToken) { ...Session }
}`;

/** @type {Operation<Session>} */
export const changePassword = once`mutation ChangePassword($currentPassword: String!, $newPassword: String!) {
  changePassword(currentPassword: $currentPassword, newPassword: $newPassword) { ...Session }
}`;

/** @type {Operation<{ player: Player }>} */
export const updateProfile = repeatable`mutation UpdateProfile($displayName: String!) {
  updateProfile(displayName: $displayName) { player { ...Player } }
}`;

/** @type {Operation<boolean>} */
export const signOut = once`mutation SignOut($everywhere: Boolean!) { signOut(everywhere: $everywhere) }`;

/** @type {Operation<boolean>} */
export const deleteAccount = once`mutation DeleteAccount($password: String) { deleteAccount(password: $password) }`;
