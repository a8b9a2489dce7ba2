// Signing in with the site's OpenID Connect provider. `client.provider` gets the ID token, and sends most of these.

import { gql } from "../document.js";
import { Player, Session } from "./accounts.js";

/** @import { Typed } from "../generated/operations.js" */

/** @type {Typed["SignInProviderQuery"]} */
export const signInProvider = gql`query SignInProvider { site { signInProvider { name url } } }`;

/** @type {Typed["WaysInQuery"]} */
export const waysIn = gql`query WaysIn { me { hasPassword hasProvider } }`;

/** @type {Typed["SignInWithIdTokenMutation"]} */
export const signInWithIdToken = gql`mutation SignInWithIdToken($idToken: String!, $signUpCode: String) {
  signInWithIdToken(idToken: $idToken, signUpCode: $signUpCode) { ...${Session} }
}`;

/** @type {Typed["LinkIdTokenMutation"]} */
export const linkIdToken = gql`mutation LinkIdToken($idToken: String!, $password: String) {
  linkIdToken(idToken: $idToken, password: $password) { hasProvider version player { ...${Player} } }
}`;

/** @type {Typed["UnlinkProviderMutation"]} */
export const unlinkProvider = gql`mutation UnlinkProvider($password: String!) { unlinkProvider(password: $password) { hasProvider } }`;
