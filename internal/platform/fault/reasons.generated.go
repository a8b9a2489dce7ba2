// Code generated from graph/schema/errors.graphqls. DO NOT EDIT.

package fault

// RequestNotUtf8 is BAD_USER_INPUT: The request is not valid UTF-8.
func RequestNotUtf8() *Error {
	return refusal("BAD_USER_INPUT", "REQUEST_NOT_UTF8", "The request is not valid UTF-8.", nil)
}

// MalformedUrl is BAD_USER_INPUT: The URL's query string is malformed.
func MalformedUrl() *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_URL", "The URL's query string is malformed.", nil)
}

// NoQuery is BAD_USER_INPUT: The request has no query.
func NoQuery() *Error {
	return refusal("BAD_USER_INPUT", "NO_QUERY", "The request has no query.", nil)
}

// MalformedJson is BAD_USER_INPUT: {part} is not valid JSON.
func MalformedJson(part any) *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_JSON", "{part} is not valid JSON.", map[string]any{"part": part})
}

// NotAJsonObject is BAD_USER_INPUT: {part} must be one JSON object.
func NotAJsonObject(part any) *Error {
	return refusal("BAD_USER_INPUT", "NOT_A_JSON_OBJECT", "{part} must be one JSON object.", map[string]any{"part": part})
}

// WrongJsonType is BAD_USER_INPUT: {part} has the wrong JSON type.
func WrongJsonType(part any) *Error {
	return refusal("BAD_USER_INPUT", "WRONG_JSON_TYPE", "{part} has the wrong JSON type.", map[string]any{"part": part})
}

// RequestTooLarge is LIMIT_EXCEEDED: A request holds at most {max} KiB.
func RequestTooLarge(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "REQUEST_TOO_LARGE", "A request holds at most {max} KiB.", map[string]any{"max": max})
}

// IncompleteBody is BAD_USER_INPUT: The body did not arrive whole and in time.
func IncompleteBody() *Error {
	return refusal("BAD_USER_INPUT", "INCOMPLETE_BODY", "The body did not arrive whole and in time.", nil)
}

// WrongMethod is BAD_USER_INPUT: Send a GraphQL request by POST, or a query by GET.
func WrongMethod() *Error {
	return refusal("BAD_USER_INPUT", "WRONG_METHOD", "Send a GraphQL request by POST, or a query by GET.", nil)
}

// MutationByGet is BAD_USER_INPUT: Send a mutation by POST.
func MutationByGet() *Error {
	return refusal("BAD_USER_INPUT", "MUTATION_BY_GET", "Send a mutation by POST.", nil)
}

// WrongContentType is BAD_USER_INPUT: Send the body as Content-Type: application/json, in UTF-8.
func WrongContentType() *Error {
	return refusal("BAD_USER_INPUT", "WRONG_CONTENT_TYPE", "Send the body as Content-Type: application/json, in UTF-8.", nil)
}

// NoAcceptableType is BAD_USER_INPUT: Accept must offer application/graphql-response+json, application/json or text/event-stream.
func NoAcceptableType() *Error {
	return refusal("BAD_USER_INPUT", "NO_ACCEPTABLE_TYPE", "Accept must offer application/graphql-response+json, application/json or text/event-stream.", nil)
}

// SubscriptionNeedsStream is BAD_USER_INPUT: A subscription needs a WebSocket, or a request that accepts only text/event-stream.
func SubscriptionNeedsStream() *Error {
	return refusal("BAD_USER_INPUT", "SUBSCRIPTION_NEEDS_STREAM", "A subscription needs a WebSocket, or a request that accepts only text/event-stream.", nil)
}

// OriginNotAllowed is FORBIDDEN: Pages from this origin may not call the API. The server's --public-url or --allowed-origins can allow it.
func OriginNotAllowed() *Error {
	return refusal("FORBIDDEN", "ORIGIN_NOT_ALLOWED", "Pages from this origin may not call the API. The server's --public-url or --allowed-origins can allow it.", nil)
}

// NotOwnOrigin is FORBIDDEN: Only the site's own pages may use its cookie.
func NotOwnOrigin() *Error {
	return refusal("FORBIDDEN", "NOT_OWN_ORIGIN", "Only the site's own pages may use its cookie.", nil)
}

// QueryNotPersisted is PERSISTED_QUERY_NOT_FOUND: PersistedQueryNotFound
func QueryNotPersisted() *Error {
	return refusal("PERSISTED_QUERY_NOT_FOUND", "QUERY_NOT_PERSISTED", "PersistedQueryNotFound", nil)
}

// WrongPersistedVersion is BAD_USER_INPUT: Only version 1 of persisted queries is supported.
func WrongPersistedVersion() *Error {
	return refusal("BAD_USER_INPUT", "WRONG_PERSISTED_VERSION", "Only version 1 of persisted queries is supported.", nil)
}

// WrongQueryHash is BAD_USER_INPUT: sha256Hash is not the hash of the query.
func WrongQueryHash() *Error {
	return refusal("BAD_USER_INPUT", "WRONG_QUERY_HASH", "sha256Hash is not the hash of the query.", nil)
}

// SyntaxError is GRAPHQL_PARSE_FAILED: Syntax error: {detail}.
func SyntaxError(detail any) *Error {
	return refusal("GRAPHQL_PARSE_FAILED", "SYNTAX_ERROR", "Syntax error: {detail}.", map[string]any{"detail": detail})
}

// InvalidDocument is GRAPHQL_VALIDATION_FAILED: {detail}
func InvalidDocument(detail any) *Error {
	return refusal("GRAPHQL_VALIDATION_FAILED", "INVALID_DOCUMENT", "{detail}", map[string]any{"detail": detail})
}

// NoOperation is GRAPHQL_VALIDATION_FAILED: The document has no operation.
func NoOperation() *Error {
	return refusal("GRAPHQL_VALIDATION_FAILED", "NO_OPERATION", "The document has no operation.", nil)
}

// OperationNotNamed is GRAPHQL_VALIDATION_FAILED: The document has several operations, so operationName must name one.
func OperationNotNamed() *Error {
	return refusal("GRAPHQL_VALIDATION_FAILED", "OPERATION_NOT_NAMED", "The document has several operations, so operationName must name one.", nil)
}

// NoSuchOperation is GRAPHQL_VALIDATION_FAILED: operationName names no operation of the document.
func NoSuchOperation() *Error {
	return refusal("GRAPHQL_VALIDATION_FAILED", "NO_SUCH_OPERATION", "operationName names no operation of the document.", nil)
}

// WrongVariable is BAD_USER_INPUT: Variable ${variable}{path} {detail}.
func WrongVariable(variable, path, detail any) *Error {
	return refusal("BAD_USER_INPUT", "WRONG_VARIABLE", "Variable ${variable}{path} {detail}.", map[string]any{"variable": variable, "path": path, "detail": detail})
}

// BracketsTooDeep is LIMIT_EXCEEDED: Braces and brackets nest at most {max} deep.
func BracketsTooDeep(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "BRACKETS_TOO_DEEP", "Braces and brackets nest at most {max} deep.", map[string]any{"max": max})
}

// FieldsTooDeep is LIMIT_EXCEEDED: Fields nest at most {max} deep.
func FieldsTooDeep(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "FIELDS_TOO_DEEP", "Fields nest at most {max} deep.", map[string]any{"max": max})
}

// GraphqlNameTooLong is LIMIT_EXCEEDED: A name has at most {max} characters.
func GraphqlNameTooLong(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "GRAPHQL_NAME_TOO_LONG", "A name has at most {max} characters.", map[string]any{"max": max})
}

// TooManyTokens is LIMIT_EXCEEDED: A document has at most {max} tokens.
func TooManyTokens(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_TOKENS", "A document has at most {max} tokens.", map[string]any{"max": max})
}

// ListTooLong is LIMIT_EXCEEDED: A list in an argument has at most {max} items.
func ListTooLong(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "LIST_TOO_LONG", "A list in an argument has at most {max} items.", map[string]any{"max": max})
}

// JsonTooLarge is LIMIT_EXCEEDED: A JSON argument has at most {max} KiB.
func JsonTooLarge(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "JSON_TOO_LARGE", "A JSON argument has at most {max} KiB.", map[string]any{"max": max})
}

// JsonTooDeep is LIMIT_EXCEEDED: A JSON argument has at most {max} levels.
func JsonTooDeep(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "JSON_TOO_DEEP", "A JSON argument has at most {max} levels.", map[string]any{"max": max})
}

// DocumentTooRepetitive is LIMIT_EXCEEDED: The document repeats its fields or fragments too often.
func DocumentTooRepetitive() *Error {
	return refusal("LIMIT_EXCEEDED", "DOCUMENT_TOO_REPETITIVE", "The document repeats its fields or fragments too often.", nil)
}

// TooCostly is LIMIT_EXCEEDED: The operation costs more than {max}. Ask for smaller pages, or nest fewer lists.
func TooCostly(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_COSTLY", "The operation costs more than {max}. Ask for smaller pages, or nest fewer lists.", map[string]any{"max": max})
}

// TooManyRootFields is LIMIT_EXCEEDED: An operation has at most {max} top level fields.
func TooManyRootFields(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_ROOT_FIELDS", "An operation has at most {max} top level fields.", map[string]any{"max": max})
}

// TooManySolverFields is LIMIT_EXCEEDED: An operation has at most {max} solver fields.
func TooManySolverFields(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_SOLVER_FIELDS", "An operation has at most {max} solver fields.", map[string]any{"max": max})
}

// TooManyPasswordFields is LIMIT_EXCEEDED: An operation has at most one field that takes a password.
func TooManyPasswordFields() *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_PASSWORD_FIELDS", "An operation has at most one field that takes a password.", nil)
}

// TooManyInOperation is LIMIT_EXCEEDED: An operation holds at most {max} {what}.
func TooManyInOperation(max, what any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_IN_OPERATION", "An operation holds at most {max} {what}.", map[string]any{"max": max, "what": what})
}

// ResultTooLarge is LIMIT_EXCEEDED: A result holds at most {max} MiB. Ask for fewer fields, or for smaller pages.
func ResultTooLarge(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "RESULT_TOO_LARGE", "A result holds at most {max} MiB. Ask for fewer fields, or for smaller pages.", map[string]any{"max": max})
}

// ResultTooSlow is LIMIT_EXCEEDED: This subscription's result keeps taking too long. Ask for fewer fields, or for smaller pages.
func ResultTooSlow() *Error {
	return refusal("LIMIT_EXCEEDED", "RESULT_TOO_SLOW", "This subscription's result keeps taking too long. Ask for fewer fields, or for smaller pages.", nil)
}

// TooManyRows is LIMIT_EXCEEDED: One result reads at most {max} seats and games, and {mebibytes} MiB of their state. Ask for smaller pages.
func TooManyRows(max, mebibytes any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_ROWS", "One result reads at most {max} seats and games, and {mebibytes} MiB of their state. Ask for smaller pages.", map[string]any{"max": max, "mebibytes": mebibytes})
}

// TooOften is RATE_LIMITED: Too many {what}. Try again in {seconds} second(s).
func TooOften(what, seconds any) *Error {
	return refusal("RATE_LIMITED", "TOO_OFTEN", "Too many {what}. Try again in {seconds} second(s).", map[string]any{"what": what, "seconds": seconds})
}

// TooManyOpen is LIMIT_EXCEEDED: This address has too many open {what}.
func TooManyOpen(what any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_OPEN", "This address has too many open {what}.", map[string]any{"what": what})
}

// SocketFull is LIMIT_EXCEEDED: A socket runs at most {max} operations at once.
func SocketFull(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "SOCKET_FULL", "A socket runs at most {max} operations at once.", map[string]any{"max": max})
}

// ServerFull is UNAVAILABLE: The server has no room for more {what}. Try again shortly.
func ServerFull(what any) *Error {
	return refusal("UNAVAILABLE", "SERVER_FULL", "The server has no room for more {what}. Try again shortly.", map[string]any{"what": what})
}

// Overloaded is UNAVAILABLE: The server is overloaded. Try again shortly.
func Overloaded() *Error {
	return refusal("UNAVAILABLE", "OVERLOADED", "The server is overloaded. Try again shortly.", nil)
}

// DatabaseOutOfReach is UNAVAILABLE: The database is out of reach, or the call took too long. Try again shortly.
func DatabaseOutOfReach() *Error {
	return refusal("UNAVAILABLE", "DATABASE_OUT_OF_REACH", "The database is out of reach, or the call took too long. Try again shortly.", nil)
}

// RequestCancelled is UNAVAILABLE: The request was cancelled.
func RequestCancelled() *Error {
	return refusal("UNAVAILABLE", "REQUEST_CANCELLED", "The request was cancelled.", nil)
}

// ServerFault is INTERNAL_SERVER_ERROR: Something went wrong on the server.
func ServerFault() *Error {
	return refusal("INTERNAL_SERVER_ERROR", "SERVER_FAULT", "Something went wrong on the server.", nil)
}

// MalformedArgument is BAD_USER_INPUT: {argument} is malformed.
func MalformedArgument(argument any) *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_ARGUMENT", "{argument} is malformed.", map[string]any{"argument": argument})
}

// MalformedId is BAD_USER_INPUT: That is not an id that this server gave out.
func MalformedId() *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_ID", "That is not an id that this server gave out.", nil)
}

// OutOfRange is BAD_USER_INPUT: {label} must be from {min} to {max}, not {value}.
func OutOfRange(label, min, max, value any) *Error {
	return refusal("BAD_USER_INPUT", "OUT_OF_RANGE", "{label} must be from {min} to {max}, not {value}.", map[string]any{"label": label, "min": min, "max": max, "value": value})
}

// NulCharacter is BAD_USER_INPUT: A string must not contain the NUL character.
func NulCharacter() *Error {
	return refusal("BAD_USER_INPUT", "NUL_CHARACTER", "A string must not contain the NUL character.", nil)
}

// TextNotUnicode is BAD_USER_INPUT: {label} is not valid Unicode.
func TextNotUnicode(label any) *Error {
	return refusal("BAD_USER_INPUT", "TEXT_NOT_UNICODE", "{label} is not valid Unicode.", map[string]any{"label": label})
}

// TextBlank is BAD_USER_INPUT: {label} must not be blank.
func TextBlank(label any) *Error {
	return refusal("BAD_USER_INPUT", "TEXT_BLANK", "{label} must not be blank.", map[string]any{"label": label})
}

// TextHasControl is BAD_USER_INPUT: {label} must be one line without control characters, but holds {character}.
func TextHasControl(label, character any) *Error {
	return refusal("BAD_USER_INPUT", "TEXT_HAS_CONTROL", "{label} must be one line without control characters, but holds {character}.", map[string]any{"label": label, "character": character})
}

// TextTooLong is BAD_USER_INPUT: {label} may have at most {max} characters, not {length}.
func TextTooLong(label, max, length any) *Error {
	return refusal("BAD_USER_INPUT", "TEXT_TOO_LONG", "{label} may have at most {max} characters, not {length}.", map[string]any{"label": label, "max": max, "length": length})
}

// TextPilesMarks is BAD_USER_INPUT: {label} may put at most {max} accents or other marks on one letter.
func TextPilesMarks(label, max any) *Error {
	return refusal("BAD_USER_INPUT", "TEXT_PILES_MARKS", "{label} may put at most {max} accents or other marks on one letter.", map[string]any{"label": label, "max": max})
}

// PageTooLarge is LIMIT_EXCEEDED: A page holds at most {max} items.
func PageTooLarge(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "PAGE_TOO_LARGE", "A page holds at most {max} items.", map[string]any{"max": max})
}

// WrongCursor is BAD_USER_INPUT: That is not a cursor of this list.
func WrongCursor() *Error {
	return refusal("BAD_USER_INPUT", "WRONG_CURSOR", "That is not a cursor of this list.", nil)
}

// CursorExpired is BAD_USER_INPUT: Events after that cursor are gone, since they are kept for {days} days. Start again without a cursor.
func CursorExpired(days any) *Error {
	return refusal("BAD_USER_INPUT", "CURSOR_EXPIRED", "Events after that cursor are gone, since they are kept for {days} days. Start again without a cursor.", map[string]any{"days": days})
}

// NoToken is UNAUTHENTICATED: This needs an access token. Sign in, as a guest if you like, and send it as "Authorization: Bearer <token>".
func NoToken() *Error {
	return refusal("UNAUTHENTICATED", "NO_TOKEN", "This needs an access token. Sign in, as a guest if you like, and send it as \"Authorization: Bearer <token>\".", nil)
}

// NotBearer is UNAUTHENTICATED: Authorization must be "Bearer <access token>".
func NotBearer() *Error {
	return refusal("UNAUTHENTICATED", "NOT_BEARER", "Authorization must be \"Bearer <access token>\".", nil)
}

// InvalidToken is UNAUTHENTICATED: The access token is not valid.
func InvalidToken() *Error {
	return refusal("UNAUTHENTICATED", "INVALID_TOKEN", "The access token is not valid.", nil)
}

// TokenExpired is UNAUTHENTICATED: The access token has expired. Refresh it and retry.
func TokenExpired() *Error {
	return refusal("UNAUTHENTICATED", "TOKEN_EXPIRED", "The access token has expired. Refresh it and retry.", nil)
}

// SessionEnded is UNAUTHENTICATED: The session has ended. Sign in again.
func SessionEnded() *Error {
	return refusal("UNAUTHENTICATED", "SESSION_ENDED", "The session has ended. Sign in again.", nil)
}

// InvalidRefreshToken is INVALID_CREDENTIALS: The refresh token is not valid, or its session has ended. Sign in again.
func InvalidRefreshToken() *Error {
	return refusal("INVALID_CREDENTIALS", "INVALID_REFRESH_TOKEN", "The refresh token is not valid, or its session has ended. Sign in again.", nil)
}

// WrongUsernameOrPassword is INVALID_CREDENTIALS: The username or password is wrong.
func WrongUsernameOrPassword() *Error {
	return refusal("INVALID_CREDENTIALS", "WRONG_USERNAME_OR_PASSWORD", "The username or password is wrong.", nil)
}

// WrongPassword is INVALID_CREDENTIALS: The password is wrong.
func WrongPassword() *Error {
	return refusal("INVALID_CREDENTIALS", "WRONG_PASSWORD", "The password is wrong.", nil)
}

// TooManyWrongPasswords is RATE_LIMITED: Too many wrong passwords. Try again in {seconds} second(s).
func TooManyWrongPasswords(seconds any) *Error {
	return refusal("RATE_LIMITED", "TOO_MANY_WRONG_PASSWORDS", "Too many wrong passwords. Try again in {seconds} second(s).", map[string]any{"seconds": seconds})
}

// PasswordChecksBusy is RATE_LIMITED: The server is busy checking passwords. Try again in a few seconds.
func PasswordChecksBusy() *Error {
	return refusal("RATE_LIMITED", "PASSWORD_CHECKS_BUSY", "The server is busy checking passwords. Try again in a few seconds.", nil)
}

// PasswordLength is BAD_USER_INPUT: A password has {min} to {max} characters.
func PasswordLength(min, max any) *Error {
	return refusal("BAD_USER_INPUT", "PASSWORD_LENGTH", "A password has {min} to {max} characters.", map[string]any{"min": min, "max": max})
}

// PasswordTooCommon is BAD_USER_INPUT: That password is among the most common ones. Choose another, such as a few unrelated words.
func PasswordTooCommon() *Error {
	return refusal("BAD_USER_INPUT", "PASSWORD_TOO_COMMON", "That password is among the most common ones. Choose another, such as a few unrelated words.", nil)
}

// PasswordIsUsername is BAD_USER_INPUT: A password must differ from the username.
func PasswordIsUsername() *Error {
	return refusal("BAD_USER_INPUT", "PASSWORD_IS_USERNAME", "A password must differ from the username.", nil)
}

// PasswordIsPattern is BAD_USER_INPUT: A password must not be a simple pattern, such as aaaaaaaa, 12341234 or abcdefgh.
func PasswordIsPattern() *Error {
	return refusal("BAD_USER_INPUT", "PASSWORD_IS_PATTERN", "A password must not be a simple pattern, such as aaaaaaaa, 12341234 or abcdefgh.", nil)
}

// PasswordRequired is INVALID_CREDENTIALS: Deleting an account needs its password.
func PasswordRequired() *Error {
	return refusal("INVALID_CREDENTIALS", "PASSWORD_REQUIRED", "Deleting an account needs its password.", nil)
}

// GuestHasNoPassword is FORBIDDEN: This account has no password. Sign up to set one.
func GuestHasNoPassword() *Error {
	return refusal("FORBIDDEN", "GUEST_HAS_NO_PASSWORD", "This account has no password. Sign up to set one.", nil)
}

// Banned is FORBIDDEN: This account is banned.
func Banned() *Error {
	return refusal("FORBIDDEN", "BANNED", "This account is banned.", nil)
}

// Suspended is FORBIDDEN: This account is banned until {until}.
func Suspended(until any) *Error {
	return refusal("FORBIDDEN", "SUSPENDED", "This account is banned until {until}.", map[string]any{"until": until})
}

// Muted is FORBIDDEN: A moderator has muted this account.
func Muted() *Error {
	return refusal("FORBIDDEN", "MUTED", "A moderator has muted this account.", nil)
}

// MutedUntil is FORBIDDEN: A moderator has muted this account until {until}.
func MutedUntil(until any) *Error {
	return refusal("FORBIDDEN", "MUTED_UNTIL", "A moderator has muted this account until {until}.", map[string]any{"until": until})
}

// SignInNeeded is UNAUTHENTICATED: This site is for members only. Sign in first.
func SignInNeeded() *Error {
	return refusal("UNAUTHENTICATED", "SIGN_IN_NEEDED", "This site is for members only. Sign in first.", nil)
}

// MembersOnly is FORBIDDEN: This site is for members only. Sign up or sign in.
func MembersOnly() *Error {
	return refusal("FORBIDDEN", "MEMBERS_ONLY", "This site is for members only. Sign up or sign in.", nil)
}

// SignUpCodeNeeded is FORBIDDEN: Signing up here needs the site's sign-up code.
func SignUpCodeNeeded() *Error {
	return refusal("FORBIDDEN", "SIGN_UP_CODE_NEEDED", "Signing up here needs the site's sign-up code.", nil)
}

// WrongSignUpCode is FORBIDDEN: The sign-up code is wrong.
func WrongSignUpCode() *Error {
	return refusal("FORBIDDEN", "WRONG_SIGN_UP_CODE", "The sign-up code is wrong.", nil)
}

// WrongRecoveryCode is INVALID_CREDENTIALS: The recovery code is wrong, or no longer works.
func WrongRecoveryCode() *Error {
	return refusal("INVALID_CREDENTIALS", "WRONG_RECOVERY_CODE", "The recovery code is wrong, or no longer works.", nil)
}

// TooManyWrongCodes is RATE_LIMITED: Too many wrong codes. Try again in {seconds} second(s).
func TooManyWrongCodes(seconds any) *Error {
	return refusal("RATE_LIMITED", "TOO_MANY_WRONG_CODES", "Too many wrong codes. Try again in {seconds} second(s).", map[string]any{"seconds": seconds})
}

// RecoveryCodeNeedsPassword is INVALID_CREDENTIALS: Making a recovery code needs the account's password.
func RecoveryCodeNeedsPassword() *Error {
	return refusal("INVALID_CREDENTIALS", "RECOVERY_CODE_NEEDS_PASSWORD", "Making a recovery code needs the account's password.", nil)
}

// NewPasswordNeeded is BAD_USER_INPUT: Choose a new password for the account.
func NewPasswordNeeded() *Error {
	return refusal("BAD_USER_INPUT", "NEW_PASSWORD_NEEDED", "Choose a new password for the account.", nil)
}

// NameReserved is BAD_USER_INPUT: That name is kept for deleted players.
func NameReserved() *Error {
	return refusal("BAD_USER_INPUT", "NAME_RESERVED", "That name is kept for deleted players.", nil)
}

// UsernameInUse is USERNAME_TAKEN: That username is taken.
func UsernameInUse() *Error {
	return refusal("USERNAME_TAKEN", "USERNAME_IN_USE", "That username is taken.", nil)
}

// UsernameLooksTaken is USERNAME_TAKEN: That username looks too much like one that is taken.
func UsernameLooksTaken() *Error {
	return refusal("USERNAME_TAKEN", "USERNAME_LOOKS_TAKEN", "That username looks too much like one that is taken.", nil)
}

// UsernameLength is BAD_USER_INPUT: A username has {min} to {max} characters, not {length}.
func UsernameLength(min, max, length any) *Error {
	return refusal("BAD_USER_INPUT", "USERNAME_LENGTH", "A username has {min} to {max} characters, not {length}.", map[string]any{"min": min, "max": max, "length": length})
}

// UsernameCharacter is BAD_USER_INPUT: A username has only letters, digits, "_", "." and "-", not {character}.
func UsernameCharacter(character any) *Error {
	return refusal("BAD_USER_INPUT", "USERNAME_CHARACTER", "A username has only letters, digits, \"_\", \".\" and \"-\", not {character}.", map[string]any{"character": character})
}

// UsernameMixesAlphabets is BAD_USER_INPUT: A username cannot mix alphabets that look alike, such as Latin and Cyrillic.
func UsernameMixesAlphabets() *Error {
	return refusal("BAD_USER_INPUT", "USERNAME_MIXES_ALPHABETS", "A username cannot mix alphabets that look alike, such as Latin and Cyrillic.", nil)
}

// NoSuchPlayer is NOT_FOUND: No player has the username or id "{name}". A player without a username goes by their id.
func NoSuchPlayer(name any) *Error {
	return refusal("NOT_FOUND", "NO_SUCH_PLAYER", "No player has the username or id \"{name}\". A player without a username goes by their id.", map[string]any{"name": name})
}

// PlayerDeleted is NOT_FOUND: Player {playerId} has deleted their account.
func PlayerDeleted(playerId any) *Error {
	return refusal("NOT_FOUND", "PLAYER_DELETED", "Player {playerId} has deleted their account.", map[string]any{"playerId": playerId})
}

// PlayerIsBot is NOT_FOUND: Player {playerId} is a bot.
func PlayerIsBot(playerId any) *Error {
	return refusal("NOT_FOUND", "PLAYER_IS_BOT", "Player {playerId} is a bot.", map[string]any{"playerId": playerId})
}

// NoPasswordToReset is FORBIDDEN: That player has no password to reset.
func NoPasswordToReset() *Error {
	return refusal("FORBIDDEN", "NO_PASSWORD_TO_RESET", "That player has no password to reset.", nil)
}

// NotAGuest is FORBIDDEN: Only a guest can be merged, and that token is a member's.
func NotAGuest() *Error {
	return refusal("FORBIDDEN", "NOT_A_GUEST", "Only a guest can be merged, and that token is a member's.", nil)
}

// NoServerKey is UNAUTHENTICATED: This needs the server key. Send it as "Authorization: Bearer <key>".
func NoServerKey() *Error {
	return refusal("UNAUTHENTICATED", "NO_SERVER_KEY", "This needs the server key. Send it as \"Authorization: Bearer <key>\".", nil)
}

// NotServerKey is FORBIDDEN: Only the server key may do that, and this is a player's token.
func NotServerKey() *Error {
	return refusal("FORBIDDEN", "NOT_SERVER_KEY", "Only the server key may do that, and this is a player's token.", nil)
}

// ServerKeyInBrowser is FORBIDDEN: The server key is refused from a browser. Keep it on your own servers, and change it if a page has had it.
func ServerKeyInBrowser() *Error {
	return refusal("FORBIDDEN", "SERVER_KEY_IN_BROWSER", "The server key is refused from a browser. Keep it on your own servers, and change it if a page has had it.", nil)
}

// ServerKeyIsNoPlayer is FORBIDDEN: The server key is no player. Send a player's access token, which signInExternal gives.
func ServerKeyIsNoPlayer() *Error {
	return refusal("FORBIDDEN", "SERVER_KEY_IS_NO_PLAYER", "The server key is no player. Send a player's access token, which signInExternal gives.", nil)
}

// NoProvider is INVALID_CREDENTIALS: This site has no sign-in provider, so it takes no ID token.
func NoProvider() *Error {
	return refusal("INVALID_CREDENTIALS", "NO_PROVIDER", "This site has no sign-in provider, so it takes no ID token.", nil)
}

// ProviderIsNotEnough is FORBIDDEN: This site is for members only. Sign up or sign in first, and then link {provider} to your account.
func ProviderIsNotEnough(provider any) *Error {
	return refusal("FORBIDDEN", "PROVIDER_IS_NOT_ENOUGH", "This site is for members only. Sign up or sign in first, and then link {provider} to your account.", map[string]any{"provider": provider})
}

// InvalidIdToken is INVALID_CREDENTIALS: The ID token is not valid for this site, or has expired. Sign in again.
func InvalidIdToken() *Error {
	return refusal("INVALID_CREDENTIALS", "INVALID_ID_TOKEN", "The ID token is not valid for this site, or has expired. Sign in again.", nil)
}

// ProviderOutOfReach is UNAVAILABLE: {provider} is out of reach. Try again shortly.
func ProviderOutOfReach(provider any) *Error {
	return refusal("UNAVAILABLE", "PROVIDER_OUT_OF_REACH", "{provider} is out of reach. Try again shortly.", map[string]any{"provider": provider})
}

// ProviderRefused is INVALID_CREDENTIALS: {provider} refused the sign-in. Try again, or tell whoever runs this site.
func ProviderRefused(provider any) *Error {
	return refusal("INVALID_CREDENTIALS", "PROVIDER_REFUSED", "{provider} refused the sign-in. Try again, or tell whoever runs this site.", map[string]any{"provider": provider})
}

// SignInDeclined is INVALID_CREDENTIALS: The sign-in was cancelled or not allowed at {provider}.
func SignInDeclined(provider any) *Error {
	return refusal("INVALID_CREDENTIALS", "SIGN_IN_DECLINED", "The sign-in was cancelled or not allowed at {provider}.", map[string]any{"provider": provider})
}

// SignInLost is INVALID_CREDENTIALS: That sign-in took too long, or began in another browser. Start it again, with cookies allowed.
func SignInLost() *Error {
	return refusal("INVALID_CREDENTIALS", "SIGN_IN_LOST", "That sign-in took too long, or began in another browser. Start it again, with cookies allowed.", nil)
}

// SignInOfAnotherTab is INVALID_CREDENTIALS: That sign-in did not begin in this tab.
func SignInOfAnotherTab() *Error {
	return refusal("INVALID_CREDENTIALS", "SIGN_IN_OF_ANOTHER_TAB", "That sign-in did not begin in this tab.", nil)
}

// ReturnNotAllowed is FORBIDDEN: A sign-in cannot return to that address. The server's --public-url or --allowed-origins can allow it.
func ReturnNotAllowed() *Error {
	return refusal("FORBIDDEN", "RETURN_NOT_ALLOWED", "A sign-in cannot return to that address. The server's --public-url or --allowed-origins can allow it.", nil)
}

// LinkNeedsPassword is INVALID_CREDENTIALS: Adding a way to sign in needs the account's password.
func LinkNeedsPassword() *Error {
	return refusal("INVALID_CREDENTIALS", "LINK_NEEDS_PASSWORD", "Adding a way to sign in needs the account's password.", nil)
}

// IdentityTaken is CONFLICT: Another player here signs in with that account at {provider}.
func IdentityTaken(provider any) *Error {
	return refusal("CONFLICT", "IDENTITY_TAKEN", "Another player here signs in with that account at {provider}.", map[string]any{"provider": provider})
}

// AlreadyLinked is CONFLICT: This account already signs in with {provider}.
func AlreadyLinked(provider any) *Error {
	return refusal("CONFLICT", "ALREADY_LINKED", "This account already signs in with {provider}.", map[string]any{"provider": provider})
}

// NoSuchGame is NOT_FOUND: There is no such game.
func NoSuchGame() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_GAME", "There is no such game.", nil)
}

// GameNotOffered is BAD_USER_INPUT: This server does not have the game {kind}.
func GameNotOffered(kind any) *Error {
	return refusal("BAD_USER_INPUT", "GAME_NOT_OFFERED", "This server does not have the game {kind}.", map[string]any{"kind": kind})
}

// GameTurnedOff is FORBIDDEN: This site has turned {kind} off.
func GameTurnedOff(kind any) *Error {
	return refusal("FORBIDDEN", "GAME_TURNED_OFF", "This site has turned {kind} off.", map[string]any{"kind": kind})
}

// WrongKindOfGame is BAD_USER_INPUT: That is a game of {kind}, not of {expected}.
func WrongKindOfGame(kind, expected any) *Error {
	return refusal("BAD_USER_INPUT", "WRONG_KIND_OF_GAME", "That is a game of {kind}, not of {expected}.", map[string]any{"kind": kind, "expected": expected})
}

// NotYourGame is FORBIDDEN: That game belongs to another player.
func NotYourGame() *Error {
	return refusal("FORBIDDEN", "NOT_YOUR_GAME", "That game belongs to another player.", nil)
}

// GameEnded is GAME_OVER: The game is over.
func GameEnded() *Error {
	return refusal("GAME_OVER", "GAME_ENDED", "The game is over.", nil)
}

// MoveNumberTooLow is BAD_USER_INPUT: Moves are numbered from 1.
func MoveNumberTooLow() *Error {
	return refusal("BAD_USER_INPUT", "MOVE_NUMBER_TOO_LOW", "Moves are numbered from 1.", nil)
}

// MoveNumberUsed is CONFLICT: Move {moveNumber} was a different move. The next is {next}.
func MoveNumberUsed(moveNumber, next any) *Error {
	return refusal("CONFLICT", "MOVE_NUMBER_USED", "Move {moveNumber} was a different move. The next is {next}.", map[string]any{"moveNumber": moveNumber, "next": next})
}

// NotNextMove is CONFLICT: The next move is {next}, not {moveNumber}.
func NotNextMove(next, moveNumber any) *Error {
	return refusal("CONFLICT", "NOT_NEXT_MOVE", "The next move is {next}, not {moveNumber}.", map[string]any{"next": next, "moveNumber": moveNumber})
}

// TooManyMoves is LIMIT_EXCEEDED: A game holds at most {max} moves.
func TooManyMoves(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_MOVES", "A game holds at most {max} moves.", map[string]any{"max": max})
}

// UndoNeedsPractice is FORBIDDEN: Only practice games allow undo.
func UndoNeedsPractice() *Error {
	return refusal("FORBIDDEN", "UNDO_NEEDS_PRACTICE", "Only practice games allow undo.", nil)
}

// GameHasNoUndo is FORBIDDEN: {game} has no undo.
func GameHasNoUndo(game any) *Error {
	return refusal("FORBIDDEN", "GAME_HAS_NO_UNDO", "{game} has no undo.", map[string]any{"game": game})
}

// UnknownKey is BAD_USER_INPUT: The game does not know the key {key}.
func UnknownKey(key any) *Error {
	return refusal("BAD_USER_INPUT", "UNKNOWN_KEY", "The game does not know the key {key}.", map[string]any{"key": key})
}

// MissingKey is BAD_USER_INPUT: The move needs the key {key}.
func MissingKey(key any) *Error {
	return refusal("BAD_USER_INPUT", "MISSING_KEY", "The move needs the key {key}.", map[string]any{"key": key})
}

// WrongValueType is BAD_USER_INPUT: The value of {key} is not of the type or size that the game takes.
func WrongValueType(key any) *Error {
	return refusal("BAD_USER_INPUT", "WRONG_VALUE_TYPE", "The value of {key} is not of the type or size that the game takes.", map[string]any{"key": key})
}

// OnlyPresets is BAD_USER_INPUT: {game} is played only with the rules of its presets.
func OnlyPresets(game any) *Error {
	return refusal("BAD_USER_INPUT", "ONLY_PRESETS", "{game} is played only with the rules of its presets.", map[string]any{"game": game})
}

// MoveLogFull is LIMIT_EXCEEDED: A game's recorded moves take at most {max} MiB.
func MoveLogFull(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "MOVE_LOG_FULL", "A game's recorded moves take at most {max} MiB.", map[string]any{"max": max})
}

// NoReplay is BAD_USER_INPUT: That game was played before moves were recorded, so it has no steps.
func NoReplay() *Error {
	return refusal("BAD_USER_INPUT", "NO_REPLAY", "That game was played before moves were recorded, so it has no steps.", nil)
}

// StepOfTimedGame is BAD_USER_INPUT: A game of {game} runs on its clock, so it cannot begin at a step.
func StepOfTimedGame(game any) *Error {
	return refusal("BAD_USER_INPUT", "STEP_OF_TIMED_GAME", "A game of {game} runs on its clock, so it cannot begin at a step.", map[string]any{"game": game})
}

// StepAfterEnd is BAD_USER_INPUT: The game had ended by step {step}. Choose an earlier one.
func StepAfterEnd(step any) *Error {
	return refusal("BAD_USER_INPUT", "STEP_AFTER_END", "The game had ended by step {step}. Choose an earlier one.", map[string]any{"step": step})
}

// StepNeedsGame is BAD_USER_INPUT: A step needs the id of a game, not of a daily.
func StepNeedsGame() *Error {
	return refusal("BAD_USER_INPUT", "STEP_NEEDS_GAME", "A step needs the id of a game, not of a daily.", nil)
}

// GameFailed is INTERNAL_SERVER_ERROR: The code of the game {kind} failed. The server's log says where.
func GameFailed(kind any) *Error {
	return refusal("INTERNAL_SERVER_ERROR", "GAME_FAILED", "The code of the game {kind} failed. The server's log says where.", map[string]any{"kind": kind})
}

// RestartInRace is FORBIDDEN: A race's game cannot be restarted.
func RestartInRace() *Error {
	return refusal("FORBIDDEN", "RESTART_IN_RACE", "A race's game cannot be restarted.", nil)
}

// RoundNotBegun is TOO_EARLY: Round {round} has not begun.
func RoundNotBegun(round any) *Error {
	return refusal("TOO_EARLY", "ROUND_NOT_BEGUN", "Round {round} has not begun.", map[string]any{"round": round})
}

// RoundEnded is GAME_OVER: Round {round} has ended.
func RoundEnded(round any) *Error {
	return refusal("GAME_OVER", "ROUND_ENDED", "Round {round} has ended.", map[string]any{"round": round})
}

// MalformedDate is BAD_USER_INPUT: A date is written as 2026-01-31.
func MalformedDate() *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_DATE", "A date is written as 2026-01-31.", nil)
}

// NoSuchDaily is NOT_FOUND: There is no such daily.
func NoSuchDaily() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_DAILY", "There is no such daily.", nil)
}

// DailyNotToday is GAME_OVER: Only today's daily can be started, and today is {today}.
func DailyNotToday(today any) *Error {
	return refusal("GAME_OVER", "DAILY_NOT_TODAY", "Only today's daily can be started, and today is {today}.", map[string]any{"today": today})
}

// RestartInDaily is FORBIDDEN: An attempt at a daily cannot be restarted.
func RestartInDaily() *Error {
	return refusal("FORBIDDEN", "RESTART_IN_DAILY", "An attempt at a daily cannot be restarted.", nil)
}

// GameOrDailyNeeded is BAD_USER_INPUT: Give either a game's id or a daily's.
func GameOrDailyNeeded() *Error {
	return refusal("BAD_USER_INPUT", "GAME_OR_DAILY_NEEDED", "Give either a game's id or a daily's.", nil)
}

// PuzzleNotDisclosed is FORBIDDEN: That puzzle is still being played, so it cannot be copied yet.
func PuzzleNotDisclosed() *Error {
	return refusal("FORBIDDEN", "PUZZLE_NOT_DISCLOSED", "That puzzle is still being played, so it cannot be copied yet.", nil)
}

// NoPuzzleToCopy is BAD_USER_INPUT: That game ended before its puzzle was laid out.
func NoPuzzleToCopy() *Error {
	return refusal("BAD_USER_INPUT", "NO_PUZZLE_TO_COPY", "That game ended before its puzzle was laid out.", nil)
}

// GameOrKindNeeded is BAD_USER_INPUT: Give either a game's id or a kind of game.
func GameOrKindNeeded() *Error {
	return refusal("BAD_USER_INPUT", "GAME_OR_KIND_NEEDED", "Give either a game's id or a kind of game.", nil)
}

// GhostNotLent is FORBIDDEN: That player's games cannot be raced.
func GhostNotLent() *Error {
	return refusal("FORBIDDEN", "GHOST_NOT_LENT", "That player's games cannot be raced.", nil)
}

// NothingToRace is BAD_USER_INPUT: That game has no recorded play to race against.
func NothingToRace() *Error {
	return refusal("BAD_USER_INPUT", "NOTHING_TO_RACE", "That game has no recorded play to race against.", nil)
}

// NoGhostOrBot is NOT_FOUND: No recorded game of {game} suits you yet, and it has no bots.
func NoGhostOrBot(game any) *Error {
	return refusal("NOT_FOUND", "NO_GHOST_OR_BOT", "No recorded game of {game} suits you yet, and it has no bots.", map[string]any{"game": game})
}

// UndoInCopiedBoard is FORBIDDEN: A copied board has no undo.
func UndoInCopiedBoard() *Error {
	return refusal("FORBIDDEN", "UNDO_IN_COPIED_BOARD", "A copied board has no undo.", nil)
}

// NoSuchChallenge is NOT_FOUND: There is no such challenge.
func NoSuchChallenge() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_CHALLENGE", "There is no such challenge.", nil)
}

// ChallengeClosed is GAME_OVER: That challenge has closed.
func ChallengeClosed() *Error {
	return refusal("GAME_OVER", "CHALLENGE_CLOSED", "That challenge has closed.", nil)
}

// SetterCannotAttempt is FORBIDDEN: You set this puzzle, so you cannot attempt it.
func SetterCannotAttempt() *Error {
	return refusal("FORBIDDEN", "SETTER_CANNOT_ATTEMPT", "You set this puzzle, so you cannot attempt it.", nil)
}

// CannotAttempt is FORBIDDEN: You cannot attempt this challenge.
func CannotAttempt() *Error {
	return refusal("FORBIDDEN", "CANNOT_ATTEMPT", "You cannot attempt this challenge.", nil)
}

// NotChallengeCreator is FORBIDDEN: Only the challenge's creator can do that.
func NotChallengeCreator() *Error {
	return refusal("FORBIDDEN", "NOT_CHALLENGE_CREATOR", "Only the challenge's creator can do that.", nil)
}

// RestartInChallenge is FORBIDDEN: An attempt at a challenge cannot be restarted.
func RestartInChallenge() *Error {
	return refusal("FORBIDDEN", "RESTART_IN_CHALLENGE", "An attempt at a challenge cannot be restarted.", nil)
}

// KindOrGameNeeded is BAD_USER_INPUT: Give either a kind, with any rules and code, or a game's id.
func KindOrGameNeeded() *Error {
	return refusal("BAD_USER_INPUT", "KIND_OR_GAME_NEEDED", "Give either a kind, with any rules and code, or a game's id.", nil)
}

// GameCannotBeShared is BAD_USER_INPUT: A challenge needs a solo game that has ended. It cannot be practice, an attempt or an interrupted game.
func GameCannotBeShared() *Error {
	return refusal("BAD_USER_INPUT", "GAME_CANNOT_BE_SHARED", "A challenge needs a solo game that has ended. It cannot be practice, an attempt or an interrupted game.", nil)
}

// CodeNotTaken is BAD_USER_INPUT: {game} has no code to choose.
func CodeNotTaken(game any) *Error {
	return refusal("BAD_USER_INPUT", "CODE_NOT_TAKEN", "{game} has no code to choose.", map[string]any{"game": game})
}

// CodeRepeats is BAD_USER_INPUT: These rules allow no digit twice in the code.
func CodeRepeats() *Error {
	return refusal("BAD_USER_INPUT", "CODE_REPEATS", "These rules allow no digit twice in the code.", nil)
}

// ClosingOutOfRange is BAD_USER_INPUT: A challenge must close within the next {days} days.
func ClosingOutOfRange(days any) *Error {
	return refusal("BAD_USER_INPUT", "CLOSING_OUT_OF_RANGE", "A challenge must close within the next {days} days.", map[string]any{"days": days})
}

// NotTheirTitle is NOT_FOUND: That player has no such title. It may have been removed.
func NotTheirTitle() *Error {
	return refusal("NOT_FOUND", "NOT_THEIR_TITLE", "That player has no such title. It may have been removed.", nil)
}

// NoSuchDuel is NOT_FOUND: There is no such duel.
func NoSuchDuel() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_DUEL", "There is no such duel.", nil)
}

// NotYourDuel is FORBIDDEN: That duel is between other players.
func NotYourDuel() *Error {
	return refusal("FORBIDDEN", "NOT_YOUR_DUEL", "That duel is between other players.", nil)
}

// OwnDuel is FORBIDDEN: You cannot accept your own offer.
func OwnDuel() *Error {
	return refusal("FORBIDDEN", "OWN_DUEL", "You cannot accept your own offer.", nil)
}

// CannotAccept is FORBIDDEN: You cannot accept this duel.
func CannotAccept() *Error {
	return refusal("FORBIDDEN", "CANNOT_ACCEPT", "You cannot accept this duel.", nil)
}

// DuelAlreadyAccepted is CONFLICT: That duel has already been accepted.
func DuelAlreadyAccepted() *Error {
	return refusal("CONFLICT", "DUEL_ALREADY_ACCEPTED", "That duel has already been accepted.", nil)
}

// DuelNotAccepted is CONFLICT: That duel has not been accepted yet.
func DuelNotAccepted() *Error {
	return refusal("CONFLICT", "DUEL_NOT_ACCEPTED", "That duel has not been accepted yet.", nil)
}

// DuelNotFinished is CONFLICT: Only a finished duel can be played again.
func DuelNotFinished() *Error {
	return refusal("CONFLICT", "DUEL_NOT_FINISHED", "Only a finished duel can be played again.", nil)
}

// DuelOver is GAME_OVER: That duel is over.
func DuelOver() *Error {
	return refusal("GAME_OVER", "DUEL_OVER", "That duel is over.", nil)
}

// TooManyOffers is LIMIT_EXCEEDED: That player has not accepted your last {max} offers. Wait for an answer, or try again later.
func TooManyOffers(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_OFFERS", "That player has not accepted your last {max} offers. Wait for an answer, or try again later.", map[string]any{"max": max})
}

// CodeLength is BAD_USER_INPUT: The code needs {expected} digit(s), not {length}.
func CodeLength(expected, length any) *Error {
	return refusal("BAD_USER_INPUT", "CODE_LENGTH", "The code needs {expected} digit(s), not {length}.", map[string]any{"expected": expected, "length": length})
}

// DigitOutOfRange is BAD_USER_INPUT: Digits run from 0 to {max}, but place {place} holds {digit}.
func DigitOutOfRange(max, place, digit any) *Error {
	return refusal("BAD_USER_INPUT", "DIGIT_OUT_OF_RANGE", "Digits run from 0 to {max}, but place {place} holds {digit}.", map[string]any{"max": max, "place": place, "digit": digit})
}

// TooFewColors is BAD_USER_INPUT: A code of {codeLength} digits without repeats needs at least {min} colours, not {colors}.
func TooFewColors(codeLength, min, colors any) *Error {
	return refusal("BAD_USER_INPUT", "TOO_FEW_COLORS", "A code of {codeLength} digits without repeats needs at least {min} colours, not {colors}.", map[string]any{"codeLength": codeLength, "min": min, "colors": colors})
}

// NoGuessToUndo is BAD_USER_INPUT: There is no guess to take back.
func NoGuessToUndo() *Error {
	return refusal("BAD_USER_INPUT", "NO_GUESS_TO_UNDO", "There is no guess to take back.", nil)
}

// GameHasNoHints is HINT_UNAVAILABLE: This game has no hints.
func GameHasNoHints() *Error {
	return refusal("HINT_UNAVAILABLE", "GAME_HAS_NO_HINTS", "This game has no hints.", nil)
}

// HintTooSoon is HINT_UNAVAILABLE: The first hint comes after guess {hintAfter}.
func HintTooSoon(hintAfter any) *Error {
	return refusal("HINT_UNAVAILABLE", "HINT_TOO_SOON", "The first hint comes after guess {hintAfter}.", map[string]any{"hintAfter": hintAfter})
}

// NoNewHint is HINT_UNAVAILABLE: There is nothing new to say about this guess.
func NoNewHint() *Error {
	return refusal("HINT_UNAVAILABLE", "NO_NEW_HINT", "There is nothing new to say about this guess.", nil)
}

// TooManyMinesForLogic is BAD_USER_INPUT: A board of {cells} cells without guessing takes at most {max} mines, not {mines}.
func TooManyMinesForLogic(cells, max, mines any) *Error {
	return refusal("BAD_USER_INPUT", "TOO_MANY_MINES_FOR_LOGIC", "A board of {cells} cells without guessing takes at most {max} mines, not {mines}.", map[string]any{"cells": cells, "max": max, "mines": mines})
}

// NoMoveToUndo is BAD_USER_INPUT: There is no move to take back. A game keeps its last {max}.
func NoMoveToUndo(max any) *Error {
	return refusal("BAD_USER_INPUT", "NO_MOVE_TO_UNDO", "There is no move to take back. A game keeps its last {max}.", map[string]any{"max": max})
}

// TooManyClicks is LIMIT_EXCEEDED: A move holds at most {max} clicks.
func TooManyClicks(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_CLICKS", "A move holds at most {max} clicks.", map[string]any{"max": max})
}

// MalformedClick is BAD_USER_INPUT: A move is one click, or a list of them under clicks. A click's action is REVEAL, FLAG, UNFLAG or CHORD.
func MalformedClick() *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_CLICK", "A move is one click, or a list of them under clicks. A click's action is REVEAL, FLAG, UNFLAG or CHORD.", nil)
}

// WordNotLetters is BAD_USER_INPUT: A word can hold only the letters A to Z.
func WordNotLetters() *Error {
	return refusal("BAD_USER_INPUT", "WORD_NOT_LETTERS", "A word can hold only the letters A to Z.", nil)
}

// WordTooShort is BAD_USER_INPUT: A word needs at least {min} letters.
func WordTooShort(min any) *Error {
	return refusal("BAD_USER_INPUT", "WORD_TOO_SHORT", "A word needs at least {min} letters.", map[string]any{"min": min})
}

// WordTooLong is BAD_USER_INPUT: No word on a board has more than {max} letters.
func WordTooLong(max any) *Error {
	return refusal("BAD_USER_INPUT", "WORD_TOO_LONG", "No word on a board has more than {max} letters.", map[string]any{"max": max})
}

// WordNotOnBoard is BAD_USER_INPUT: The word must follow neighbouring tiles, each used once.
func WordNotOnBoard() *Error {
	return refusal("BAD_USER_INPUT", "WORD_NOT_ON_BOARD", "The word must follow neighbouring tiles, each used once.", nil)
}

// TooManyWords is LIMIT_EXCEEDED: A round takes at most {max} words.
func TooManyWords(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_WORDS", "A round takes at most {max} words.", map[string]any{"max": max})
}

// StillPlayingBack is TOO_EARLY: The colours are still being played. Wait for the last one.
func StillPlayingBack() *Error {
	return refusal("TOO_EARLY", "STILL_PLAYING_BACK", "The colours are still being played. Wait for the last one.", nil)
}

// PressesDiffer is BAD_USER_INPUT: The presses must begin with those already made in this round.
func PressesDiffer() *Error {
	return refusal("BAD_USER_INPUT", "PRESSES_DIFFER", "The presses must begin with those already made in this round.", nil)
}

// TooManyPresses is BAD_USER_INPUT: Round {round} has {max} colour(s), not {presses}.
func TooManyPresses(round, max, presses any) *Error {
	return refusal("BAD_USER_INPUT", "TOO_MANY_PRESSES", "Round {round} has {max} colour(s), not {presses}.", map[string]any{"round": round, "max": max, "presses": presses})
}

// ColorOutOfRange is BAD_USER_INPUT: Colours run from 0 to {max}, but press {press} is {color}.
func ColorOutOfRange(max, press, color any) *Error {
	return refusal("BAD_USER_INPUT", "COLOR_OUT_OF_RANGE", "Colours run from 0 to {max}, but press {press} is {color}.", map[string]any{"max": max, "press": press, "color": color})
}

// NoSuchRace is NOT_FOUND: There is no such race.
func NoSuchRace() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_RACE", "There is no such race.", nil)
}

// RulesOfAnotherGame is BAD_USER_INPUT: A race of {kind} takes no {rules} rules.
func RulesOfAnotherGame(kind, rules any) *Error {
	return refusal("BAD_USER_INPUT", "RULES_OF_ANOTHER_GAME", "A race of {kind} takes no {rules} rules.", map[string]any{"kind": kind, "rules": rules})
}

// RulesGivenTwice is BAD_USER_INPUT: Give a race either rules or {other}, not both.
func RulesGivenTwice(other any) *Error {
	return refusal("BAD_USER_INPUT", "RULES_GIVEN_TWICE", "Give a race either rules or {other}, not both.", map[string]any{"other": other})
}

// InviteCodeBlank is BAD_USER_INPUT: The invite code is blank.
func InviteCodeBlank() *Error {
	return refusal("BAD_USER_INPUT", "INVITE_CODE_BLANK", "The invite code is blank.", nil)
}

// CodeOrRaceNeeded is BAD_USER_INPUT: Give either an invite code or a race's id.
func CodeOrRaceNeeded() *Error {
	return refusal("BAD_USER_INPUT", "CODE_OR_RACE_NEEDED", "Give either an invite code or a race's id.", nil)
}

// NoSuchInviteCode is NOT_FOUND: No race has that invite code.
func NoSuchInviteCode() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_INVITE_CODE", "No race has that invite code.", nil)
}

// RaceNotPublic is FORBIDDEN: That race is not public. Join it with its invite code.
func RaceNotPublic() *Error {
	return refusal("FORBIDDEN", "RACE_NOT_PUBLIC", "That race is not public. Join it with its invite code.", nil)
}

// RemovedByHost is FORBIDDEN: The host removed you from this race.
func RemovedByHost() *Error {
	return refusal("FORBIDDEN", "REMOVED_BY_HOST", "The host removed you from this race.", nil)
}

// CannotJoin is FORBIDDEN: You cannot join this race.
func CannotJoin() *Error {
	return refusal("FORBIDDEN", "CANNOT_JOIN", "You cannot join this race.", nil)
}

// StillInQuickRace is FORBIDDEN: You are still playing another quick race. Finish it or give up first.
func StillInQuickRace() *Error {
	return refusal("FORBIDDEN", "STILL_IN_QUICK_RACE", "You are still playing another quick race. Finish it or give up first.", nil)
}

// TooManyLobbies is LIMIT_EXCEEDED: You can have at most {max} lobbies open. Start or leave one first.
func TooManyLobbies(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_LOBBIES", "You can have at most {max} lobbies open. Start or leave one first.", map[string]any{"max": max})
}

// SeatsTaken is RACE_FULL: All {seats} seats are taken.
func SeatsTaken(seats any) *Error {
	return refusal("RACE_FULL", "SEATS_TAKEN", "All {seats} seats are taken.", map[string]any{"seats": seats})
}

// RaceAlreadyStarted is RACE_STARTED: The race has already started.
func RaceAlreadyStarted() *Error {
	return refusal("RACE_STARTED", "RACE_ALREADY_STARTED", "The race has already started.", nil)
}

// RaceCancelled is GAME_OVER: The race was cancelled.
func RaceCancelled() *Error {
	return refusal("GAME_OVER", "RACE_CANCELLED", "The race was cancelled.", nil)
}

// RaceNotBegun is TOO_EARLY: The race has not begun.
func RaceNotBegun() *Error {
	return refusal("TOO_EARLY", "RACE_NOT_BEGUN", "The race has not begun.", nil)
}

// RaceNotFinished is TOO_EARLY: The race has not finished.
func RaceNotFinished() *Error {
	return refusal("TOO_EARLY", "RACE_NOT_FINISHED", "The race has not finished.", nil)
}

// NotHost is FORBIDDEN: Only the race's host may do that.
func NotHost() *Error {
	return refusal("FORBIDDEN", "NOT_HOST", "Only the race's host may do that.", nil)
}

// HostRemovesSelf is BAD_USER_INPUT: A host cannot remove themselves, but can leave the race.
func HostRemovesSelf() *Error {
	return refusal("BAD_USER_INPUT", "HOST_REMOVES_SELF", "A host cannot remove themselves, but can leave the race.", nil)
}

// PlayerNotInRace is NOT_FOUND: That player is not in this race.
func PlayerNotInRace() *Error {
	return refusal("NOT_FOUND", "PLAYER_NOT_IN_RACE", "That player is not in this race.", nil)
}

// TooFewPlayers is BAD_USER_INPUT: A race needs at least {min} players.
func TooFewPlayers(min any) *Error {
	return refusal("BAD_USER_INPUT", "TOO_FEW_PLAYERS", "A race needs at least {min} players.", map[string]any{"min": min})
}

// RematchNeedsSeat is FORBIDDEN: Only a race's players may ask for a rematch.
func RematchNeedsSeat() *Error {
	return refusal("FORBIDDEN", "REMATCH_NEEDS_SEAT", "Only a race's players may ask for a rematch.", nil)
}

// BotsPlayOnlyMastermind is BAD_USER_INPUT: Bots play only Mastermind.
func BotsPlayOnlyMastermind() *Error {
	return refusal("BAD_USER_INPUT", "BOTS_PLAY_ONLY_MASTERMIND", "Bots play only Mastermind.", nil)
}

// GameHasNoBots is BAD_USER_INPUT: {game} has no bots.
func GameHasNoBots(game any) *Error {
	return refusal("BAD_USER_INPUT", "GAME_HAS_NO_BOTS", "{game} has no bots.", map[string]any{"game": game})
}

// UnknownPlayer is NOT_FOUND: There is no such player.
func UnknownPlayer() *Error {
	return refusal("NOT_FOUND", "UNKNOWN_PLAYER", "There is no such player.", nil)
}

// TargetIsSelf is BAD_USER_INPUT: That player is you.
func TargetIsSelf() *Error {
	return refusal("BAD_USER_INPUT", "TARGET_IS_SELF", "That player is you.", nil)
}

// TargetIsBot is BAD_USER_INPUT: That player is a bot.
func TargetIsBot() *Error {
	return refusal("BAD_USER_INPUT", "TARGET_IS_BOT", "That player is a bot.", nil)
}

// ListFull is LIMIT_EXCEEDED: That list is full. It holds at most {max} players.
func ListFull(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "LIST_FULL", "That list is full. It holds at most {max} players.", map[string]any{"max": max})
}

// CannotFollow is FORBIDDEN: You cannot follow this player.
func CannotFollow() *Error {
	return refusal("FORBIDDEN", "CANNOT_FOLLOW", "You cannot follow this player.", nil)
}

// NoSuchInvitation is NOT_FOUND: You have no such invitation.
func NoSuchInvitation() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_INVITATION", "You have no such invitation.", nil)
}

// NotYourInvitation is FORBIDDEN: Only its sender or the lobby's host may withdraw an invitation.
func NotYourInvitation() *Error {
	return refusal("FORBIDDEN", "NOT_YOUR_INVITATION", "Only its sender or the lobby's host may withdraw an invitation.", nil)
}

// InvitationNeedsSeat is FORBIDDEN: Only a race's players may invite to it.
func InvitationNeedsSeat() *Error {
	return refusal("FORBIDDEN", "INVITATION_NEEDS_SEAT", "Only a race's players may invite to it.", nil)
}

// InvitationToQuickRace is BAD_USER_INPUT: A quick race takes no invitations.
func InvitationToQuickRace() *Error {
	return refusal("BAD_USER_INPUT", "INVITATION_TO_QUICK_RACE", "A quick race takes no invitations.", nil)
}

// InviteeWasRemoved is FORBIDDEN: The host removed that player from this race.
func InviteeWasRemoved() *Error {
	return refusal("FORBIDDEN", "INVITEE_WAS_REMOVED", "The host removed that player from this race.", nil)
}

// TooManyInvitations is LIMIT_EXCEEDED: A lobby holds at most {max} invitations.
func TooManyInvitations(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_INVITATIONS", "A lobby holds at most {max} invitations.", map[string]any{"max": max})
}

// InvitedTooOften is RATE_LIMITED: That player has not taken up your last invitations. Try again in {minutes} minute(s).
func InvitedTooOften(minutes any) *Error {
	return refusal("RATE_LIMITED", "INVITED_TOO_OFTEN", "That player has not taken up your last invitations. Try again in {minutes} minute(s).", map[string]any{"minutes": minutes})
}

// NoSuchGroup is NOT_FOUND: You are in no such group.
func NoSuchGroup() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_GROUP", "You are in no such group.", nil)
}

// NoSuchMember is NOT_FOUND: That player is not in this group.
func NoSuchMember() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_MEMBER", "That player is not in this group.", nil)
}

// NoSuchJoinCode is NOT_FOUND: No group has that code.
func NoSuchJoinCode() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_JOIN_CODE", "No group has that code.", nil)
}

// NotLeader is FORBIDDEN: Only a leader of the group may do that.
func NotLeader() *Error {
	return refusal("FORBIDDEN", "NOT_LEADER", "Only a leader of the group may do that.", nil)
}

// CannotLead is FORBIDDEN: A guest or a managed account cannot lead a group.
func CannotLead() *Error {
	return refusal("FORBIDDEN", "CANNOT_LEAD", "A guest or a managed account cannot lead a group.", nil)
}

// LastLeader is FORBIDDEN: A group would be left without a leader. First make another member its leader, or delete it.
func LastLeader() *Error {
	return refusal("FORBIDDEN", "LAST_LEADER", "A group would be left without a leader. First make another member its leader, or delete it.", nil)
}

// NotManaged is FORBIDDEN: That is not a managed account in a group that you lead.
func NotManaged() *Error {
	return refusal("FORBIDDEN", "NOT_MANAGED", "That is not a managed account in a group that you lead.", nil)
}

// ManagedAccount is FORBIDDEN: An account that a group's leader manages cannot do that.
func ManagedAccount() *Error {
	return refusal("FORBIDDEN", "MANAGED_ACCOUNT", "An account that a group's leader manages cannot do that.", nil)
}

// OutsideYourGroups is FORBIDDEN: This account meets only people who are in one of its groups.
func OutsideYourGroups() *Error {
	return refusal("FORBIDDEN", "OUTSIDE_YOUR_GROUPS", "This account meets only people who are in one of its groups.", nil)
}

// GroupFull is LIMIT_EXCEEDED: A group holds at most {max} members.
func GroupFull(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "GROUP_FULL", "A group holds at most {max} members.", map[string]any{"max": max})
}

// TooManyGroups is LIMIT_EXCEEDED: An account can be in at most {max} groups.
func TooManyGroups(max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_GROUPS", "An account can be in at most {max} groups.", map[string]any{"max": max})
}

// NoNames is BAD_USER_INPUT: Give at least one name.
func NoNames() *Error {
	return refusal("BAD_USER_INPUT", "NO_NAMES", "Give at least one name.", nil)
}

// ClientIdInUse is CONFLICT: That clientId belongs to another list of names, or to a later call.
func ClientIdInUse() *Error {
	return refusal("CONFLICT", "CLIENT_ID_IN_USE", "That clientId belongs to another list of names, or to a later call.", nil)
}

// SameGroup is BAD_USER_INPUT: Choose two different groups.
func SameGroup() *Error {
	return refusal("BAD_USER_INPUT", "SAME_GROUP", "Choose two different groups.", nil)
}

// FateNeeded is BAD_USER_INPUT: {count} managed account(s) would be left in no group. Say whether to release or erase them.
func FateNeeded(count any) *Error {
	return refusal("BAD_USER_INPUT", "FATE_NEEDED", "{count} managed account(s) would be left in no group. Say whether to release or erase them.", map[string]any{"count": count})
}

// InviteeCannotJoin is FORBIDDEN: That player cannot join this race.
func InviteeCannotJoin() *Error {
	return refusal("FORBIDDEN", "INVITEE_CANNOT_JOIN", "That player cannot join this race.", nil)
}

// ChatHasStranger is FORBIDDEN: This chat is closed to you, because of a change in its players' groups.
func ChatHasStranger() *Error {
	return refusal("FORBIDDEN", "CHAT_HAS_STRANGER", "This chat is closed to you, because of a change in its players' groups.", nil)
}

// LobbyHasStranger is FORBIDDEN: You cannot start this race, because of a change in its players' groups. Open a new lobby.
func LobbyHasStranger() *Error {
	return refusal("FORBIDDEN", "LOBBY_HAS_STRANGER", "You cannot start this race, because of a change in its players' groups. Open a new lobby.", nil)
}

// NoSuchTournament is NOT_FOUND: There is no such tournament.
func NoSuchTournament() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_TOURNAMENT", "There is no such tournament.", nil)
}

// WrongTournamentCode is NOT_FOUND: No tournament has that code.
func WrongTournamentCode() *Error {
	return refusal("NOT_FOUND", "WRONG_TOURNAMENT_CODE", "No tournament has that code.", nil)
}

// CodeOrTournamentNeeded is BAD_USER_INPUT: Give either a join code or a tournament's id.
func CodeOrTournamentNeeded() *Error {
	return refusal("BAD_USER_INPUT", "CODE_OR_TOURNAMENT_NEEDED", "Give either a join code or a tournament's id.", nil)
}

// TournamentNeedsCode is FORBIDDEN: You need this tournament's code to join it.
func TournamentNeedsCode() *Error {
	return refusal("FORBIDDEN", "TOURNAMENT_NEEDS_CODE", "You need this tournament's code to join it.", nil)
}

// CannotJoinTournament is FORBIDDEN: You cannot join this tournament.
func CannotJoinTournament() *Error {
	return refusal("FORBIDDEN", "CANNOT_JOIN_TOURNAMENT", "You cannot join this tournament.", nil)
}

// TournamentFull is RACE_FULL: A tournament holds at most {max} players.
func TournamentFull(max any) *Error {
	return refusal("RACE_FULL", "TOURNAMENT_FULL", "A tournament holds at most {max} players.", map[string]any{"max": max})
}

// TournamentOver is GAME_OVER: That tournament is over.
func TournamentOver() *Error {
	return refusal("GAME_OVER", "TOURNAMENT_OVER", "That tournament is over.", nil)
}

// NotTournamentHost is FORBIDDEN: Only the tournament's host may do that.
func NotTournamentHost() *Error {
	return refusal("FORBIDDEN", "NOT_TOURNAMENT_HOST", "Only the tournament's host may do that.", nil)
}

// NotInTournament is FORBIDDEN: You are not playing in this tournament.
func NotInTournament() *Error {
	return refusal("FORBIDDEN", "NOT_IN_TOURNAMENT", "You are not playing in this tournament.", nil)
}

// StillCountingDown is TOO_EARLY: The countdown is not over.
func StillCountingDown() *Error {
	return refusal("TOO_EARLY", "STILL_COUNTING_DOWN", "The countdown is not over.", nil)
}

// TournamentRoundClosed is GAME_OVER: That round has closed.
func TournamentRoundClosed() *Error {
	return refusal("GAME_OVER", "TOURNAMENT_ROUND_CLOSED", "That round has closed.", nil)
}

// StartOutOfRange is BAD_USER_INPUT: A tournament must start within the next {days} days.
func StartOutOfRange(days any) *Error {
	return refusal("BAD_USER_INPUT", "START_OUT_OF_RANGE", "A tournament must start within the next {days} days.", map[string]any{"days": days})
}

// NoSuchRoom is NOT_FOUND: There is no such chat room.
func NoSuchRoom() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_ROOM", "There is no such chat room.", nil)
}

// ChatNeedsSeat is FORBIDDEN: Only a race's players may use its chat.
func ChatNeedsSeat() *Error {
	return refusal("FORBIDDEN", "CHAT_NEEDS_SEAT", "Only a race's players may use its chat.", nil)
}

// NegativeSequence is BAD_USER_INPUT: A message's sequence is 0 or more, not {value}.
func NegativeSequence(value any) *Error {
	return refusal("BAD_USER_INPUT", "NEGATIVE_SEQUENCE", "A message's sequence is 0 or more, not {value}.", map[string]any{"value": value})
}

// ChatTurnedOff is FORBIDDEN: This site has turned that chat off.
func ChatTurnedOff() *Error {
	return refusal("FORBIDDEN", "CHAT_TURNED_OFF", "This site has turned that chat off.", nil)
}

// NoSuchMessage is NOT_FOUND: There is no such message.
func NoSuchMessage() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_MESSAGE", "There is no such message.", nil)
}

// NotModerator is FORBIDDEN: Only a moderator may do that.
func NotModerator() *Error {
	return refusal("FORBIDDEN", "NOT_MODERATOR", "Only a moderator may do that.", nil)
}

// TargetIsModerator is FORBIDDEN: That player is a moderator. Only the site's operator can act on them.
func TargetIsModerator() *Error {
	return refusal("FORBIDDEN", "TARGET_IS_MODERATOR", "That player is a moderator. Only the site's operator can act on them.", nil)
}

// MinutesNotTaken is BAD_USER_INPUT: Only a ban or a mute can end by itself.
func MinutesNotTaken() *Error {
	return refusal("BAD_USER_INPUT", "MINUTES_NOT_TAKEN", "Only a ban or a mute can end by itself.", nil)
}

// CheatingNotTaken is BAD_USER_INPUT: Only a ban or an unlisting can be for cheating.
func CheatingNotTaken() *Error {
	return refusal("BAD_USER_INPUT", "CHEATING_NOT_TAKEN", "Only a ban or an unlisting can be for cheating.", nil)
}

// BanIsLonger is CONFLICT: That player is already banned for longer. To shorten the ban, lift it first.
func BanIsLonger() *Error {
	return refusal("CONFLICT", "BAN_IS_LONGER", "That player is already banned for longer. To shorten the ban, lift it first.", nil)
}

// MuteIsLonger is CONFLICT: That player is already muted for longer. To shorten the mute, lift it first.
func MuteIsLonger() *Error {
	return refusal("CONFLICT", "MUTE_IS_LONGER", "That player is already muted for longer. To shorten the mute, lift it first.", nil)
}

// NoUsernameToReset is BAD_USER_INPUT: That player has no username to reset.
func NoUsernameToReset() *Error {
	return refusal("BAD_USER_INPUT", "NO_USERNAME_TO_RESET", "That player has no username to reset.", nil)
}

// NotTheirGame is NOT_FOUND: That player has no such game.
func NotTheirGame() *Error {
	return refusal("NOT_FOUND", "NOT_THEIR_GAME", "That player has no such game.", nil)
}

// NoSuchReport is NOT_FOUND: There is no such report.
func NoSuchReport() *Error {
	return refusal("NOT_FOUND", "NO_SUCH_REPORT", "There is no such report.", nil)
}

// NoSuchLeaderboard is BAD_USER_INPUT: {kind} has no {metric} leaderboard. It has {metrics}.
func NoSuchLeaderboard(kind, metric, metrics any) *Error {
	return refusal("BAD_USER_INPUT", "NO_SUCH_LEADERBOARD", "{kind} has no {metric} leaderboard. It has {metrics}.", map[string]any{"kind": kind, "metric": metric, "metrics": metrics})
}

// DifficultyNeeded is BAD_USER_INPUT: A {metric} leaderboard needs a difficulty.
func DifficultyNeeded(metric any) *Error {
	return refusal("BAD_USER_INPUT", "DIFFICULTY_NEEDED", "A {metric} leaderboard needs a difficulty.", map[string]any{"metric": metric})
}

// DifficultyNotTaken is BAD_USER_INPUT: A {metric} leaderboard takes no difficulty.
func DifficultyNotTaken(metric any) *Error {
	return refusal("BAD_USER_INPUT", "DIFFICULTY_NOT_TAKEN", "A {metric} leaderboard takes no difficulty.", map[string]any{"metric": metric})
}

// CursorOfAnotherLeaderboard is BAD_USER_INPUT: That is a cursor of another leaderboard.
func CursorOfAnotherLeaderboard() *Error {
	return refusal("BAD_USER_INPUT", "CURSOR_OF_ANOTHER_LEADERBOARD", "That is a cursor of another leaderboard.", nil)
}

// PeriodNotTaken is BAD_USER_INPUT: A {metric} leaderboard takes no period.
func PeriodNotTaken(metric any) *Error {
	return refusal("BAD_USER_INPUT", "PERIOD_NOT_TAKEN", "A {metric} leaderboard takes no period.", map[string]any{"metric": metric})
}

// PeriodNeeded is BAD_USER_INPUT: Only days, weeks and months have earlier ones.
func PeriodNeeded() *Error {
	return refusal("BAD_USER_INPUT", "PERIOD_NEEDED", "Only days, weeks and months have earlier ones.", nil)
}

// ProgressNeedsPeriod is BAD_USER_INPUT: Progress goes by day, week or month.
func ProgressNeedsPeriod() *Error {
	return refusal("BAD_USER_INPUT", "PROGRESS_NEEDS_PERIOD", "Progress goes by day, week or month.", nil)
}

// OwnOpponent is BAD_USER_INPUT: A player cannot be their own opponent.
func OwnOpponent() *Error {
	return refusal("BAD_USER_INPUT", "OWN_OPPONENT", "A player cannot be their own opponent.", nil)
}

// SolverBusy is RATE_LIMITED: The solver is busy. Try again shortly.
func SolverBusy() *Error {
	return refusal("RATE_LIMITED", "SOLVER_BUSY", "The solver is busy. Try again shortly.", nil)
}

// NoSuchStrategy is BAD_USER_INPUT: There is no strategy "{strategy}".
func NoSuchStrategy(strategy any) *Error {
	return refusal("BAD_USER_INPUT", "NO_SUCH_STRATEGY", "There is no strategy \"{strategy}\".", map[string]any{"strategy": strategy})
}

// RulesBeyondOptimal is BAD_USER_INPUT: OPTIMAL plays only codes of 4 digits from 6, 7 or 8 colours, with repeats.
func RulesBeyondOptimal() *Error {
	return refusal("BAD_USER_INPUT", "RULES_BEYOND_OPTIMAL", "OPTIMAL plays only codes of 4 digits from 6, 7 or 8 colours, with repeats.", nil)
}

// HistoryNotOptimal is BAD_USER_INPUT: OPTIMAL continues only its own games, and at turn {turn} it plays {expected}, not {guess}. Use another strategy.
func HistoryNotOptimal(turn, expected, guess any) *Error {
	return refusal("BAD_USER_INPUT", "HISTORY_NOT_OPTIMAL", "OPTIMAL continues only its own games, and at turn {turn} it plays {expected}, not {guess}. Use another strategy.", map[string]any{"turn": turn, "expected": expected, "guess": guess})
}

// TooManyCodesToSearch is BAD_USER_INPUT: This board has {codes} codes, and {strategy} searches at most {max}. Use INCREASING_DIGITS.
func TooManyCodesToSearch(codes, strategy, max any) *Error {
	return refusal("BAD_USER_INPUT", "TOO_MANY_CODES_TO_SEARCH", "This board has {codes} codes, and {strategy} searches at most {max}. Use INCREASING_DIGITS.", map[string]any{"codes": codes, "strategy": strategy, "max": max})
}

// TooManyCodesToPlay is LIMIT_EXCEEDED: This board has {codes} codes, and at most {max} can all be played.
func TooManyCodesToPlay(codes, max any) *Error {
	return refusal("LIMIT_EXCEEDED", "TOO_MANY_CODES_TO_PLAY", "This board has {codes} codes, and at most {max} can all be played.", map[string]any{"codes": codes, "max": max})
}

// SecretRepeats is BAD_USER_INPUT: These rules allow no repeats, but the secret repeats {digit}.
func SecretRepeats(digit any) *Error {
	return refusal("BAD_USER_INPUT", "SECRET_REPEATS", "These rules allow no repeats, but the secret repeats {digit}.", map[string]any{"digit": digit})
}

// HistoryTooLong is LIMIT_EXCEEDED: A history holds at most {max} turns, not {turns}.
func HistoryTooLong(max, turns any) *Error {
	return refusal("LIMIT_EXCEEDED", "HISTORY_TOO_LONG", "A history holds at most {max} turns, not {turns}.", map[string]any{"max": max, "turns": turns})
}

// HistoryTooHard is LIMIT_EXCEEDED: This history takes more work to search than the solver allows on so large a board.
func HistoryTooHard() *Error {
	return refusal("LIMIT_EXCEEDED", "HISTORY_TOO_HARD", "This history takes more work to search than the solver allows on so large a board.", nil)
}

// MalformedTurn is BAD_USER_INPUT: The guess of turn {turn} is malformed. {detail}
func MalformedTurn(turn, detail any) *Error {
	return refusal("BAD_USER_INPUT", "MALFORMED_TURN", "The guess of turn {turn} is malformed. {detail}", map[string]any{"turn": turn, "detail": detail})
}

// ImpossibleFeedback is BAD_USER_INPUT: The feedback of turn {turn} cannot be true: no code gives {black} black and {white} white for {guess}.
func ImpossibleFeedback(turn, black, white, guess any) *Error {
	return refusal("BAD_USER_INPUT", "IMPOSSIBLE_FEEDBACK", "The feedback of turn {turn} cannot be true: no code gives {black} black and {white} white for {guess}.", map[string]any{"turn": turn, "black": black, "white": white, "guess": guess})
}

// ContradictoryFeedback is BAD_USER_INPUT: The feedback of turn {turn} cannot be true: no code gives {black} black and {white} white for {guess} and also fits the earlier feedback.
func ContradictoryFeedback(turn, black, white, guess any) *Error {
	return refusal("BAD_USER_INPUT", "CONTRADICTORY_FEEDBACK", "The feedback of turn {turn} cannot be true: no code gives {black} black and {white} white for {guess} and also fits the earlier feedback.", map[string]any{"turn": turn, "black": black, "white": white, "guess": guess})
}
