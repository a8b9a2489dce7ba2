import { gql } from "../document.js";

/** @import { Typed } from "../generated/operations.js" */

/** @type {Typed["PlayerFragment"]} */
export const Player = gql`fragment Player on Player { id username displayName isGuest isBot isModerator }`;

/** @type {Typed["SessionFragment"]} */
export const Session = gql`fragment Session on Session {
  accessToken accessTokenExpiresAt refreshToken account { version player { ...${Player} } }
}`;

/** @type {Typed["MeQuery"]} */
export const me = gql`query Me { me { player { ...${Player} } } }`;

/** @type {Typed["SignInAsGuestMutation"]} */
export const signInAsGuest = gql`mutation SignInAsGuest($displayName: String) {
  signInAsGuest(displayName: $displayName) { ...${Session} }
}`;

/** @type {Typed["SignUpMutation"]} */
export const signUp = gql`mutation SignUp($username: String!, $password: String!, $displayName: String, $signUpCode: String) {
  signUp(username: $username, password: $password, displayName: $displayName, signUpCode: $signUpCode) { ...${Session} }
}`;

/** @type {Typed["SignInMutation"]} */
export const signIn = gql`mutation SignIn($username: String!, $password: String!) {
  signIn(username: $username, password: $password) { ...${Session} }
}`;

/** @type {Typed["RefreshSessionMutation"]} */
export const refreshSession = gql`mutation RefreshSession($refreshToken: String!) {
  refreshSession(refreshToken: $refreshToken) { ...${Session} }
}`;

/** @type {Typed["ChangePasswordMutation"]} */
export const changePassword = gql`mutation ChangePassword($currentPassword: String!, $newPassword: String!) {
  changePassword(currentPassword: $currentPassword, newPassword: $newPassword) { ...${Session} }
}`;

/** @type {Typed["CreateRecoveryCodeMutation"]} */
export const createRecoveryCode = gql`mutation CreateRecoveryCode($password: String) {
  createRecoveryCode(password: $password)
}`;

/** @type {Typed["RecoverAccountMutation"]} */
export const recoverAccount = gql`mutation RecoverAccount($code: String!, $newPassword: String) {
  recoverAccount(code: $code, newPassword: $newPassword) { ...${Session} }
}`;

/** @type {Typed["UpdateProfileMutation"]} */
export const updateProfile = gql`mutation UpdateProfile($displayName: String!) {
  updateProfile(displayName: $displayName) { version player { ...${Player} } }
}`;

/** @type {Typed["SignOutMutation"]} */
export const signOut = gql`mutation SignOut($everywhere: Boolean!) { signOut(everywhere: $everywhere) }`;

/** @type {Typed["DeleteAccountMutation"]} */
export const deleteAccount = gql`mutation DeleteAccount($password: String) { deleteAccount(password: $password) }`;

/** @type {Typed["InvitationToMeFragment"]} */
export const InvitationToMe = gql`fragment InvitationToMe on Invitation {
  id isRematch sender { ...${Player} } race { id kind difficulty }
}`;

/** @type {Typed["DuelSummaryFragment"]} What a list shows of a duel. */
export const DuelSummary = gql`fragment DuelSummary on Duel {
  id version status createdAt deadline winner { id } hasNewResult sides { player { ...${Player} } isAwaited hasWithdrawn }
}`;

/** @type {Typed["LiveAccountFragment"]} */
export const LiveAccount = gql`fragment LiveAccount on Account {
  id version player { ...${Player} } mute { until note } usernameResetAt invitations { ...${InvitationToMe} }
  races(statuses: [LOBBY, COUNTDOWN, RUNNING], first: 10) { nodes { id kind status awaitedUntil myGame { id status } } }
  challenges(isWaiting: true) {
    nodes { id kind title creator { id } resultCount newResults canStart latestResult { id player { ...${Player} } } }
  }
  duels(isWaiting: true) { nodes { ...${DuelSummary} } }
  openTournaments { id name startsAt isHost rounds { kind } }
  isManaged shouldChangePassword groups { id name me { id name } } due { id kind title closesAt creator { id } group { id } }
}`;

/** @type {Typed["MyAccountQuery"]} */
export const myAccount = gql`query MyAccount { me { ...${LiveAccount} } }`;

/** @type {Typed["AccountUpdatedSubscription"]} */
export const accountUpdated = gql`subscription AccountUpdated { accountUpdated { ...${LiveAccount} } }`;

/** @type {Typed["HasRecoveryCodeQuery"]} */
export const hasRecoveryCode = gql`query HasRecoveryCode { me { hasRecoveryCode } }`;

/** @type {Typed["PreferencesQuery"]} */
export const preferences = gql`query Preferences { me { preferences { showOnline showOnBoards invitationsFrom } } }`;

/** @type {Typed["UpdatePreferencesMutation"]} */
export const updatePreferences = gql`mutation UpdatePreferences($input: PreferencesInput!) {
  updatePreferences(input: $input) { id }
}`;

/** @type {Typed["MergeGuestMutation"]} */
export const mergeGuest = gql`mutation MergeGuest($refreshToken: String!) { mergeGuest(refreshToken: $refreshToken) { id } }`;

/**
 * Whether a guest who is not signed in has anything to merge. The token goes on working, since its successor is never used.
 * @type {Typed["GuestBelongingsMutation"]}
 */
export const guestBelongings = gql`mutation GuestBelongings($refreshToken: String!) {
  refreshSession(refreshToken: $refreshToken) {
    account {
      games(first: 1) { nodes { id } } races(first: 1) { nodes { id } }
      following(first: 1) { nodes { id } } blocked(first: 1) { nodes { id } }
    }
  }
}`;
