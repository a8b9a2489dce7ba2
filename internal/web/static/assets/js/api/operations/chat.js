import { fragment, repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

fragment`fragment Message on ChatMessage { sequence author { ...Player } text sentAt }`;

/** @type {Operation<string>} */
export const siteChatRoomId = repeatable`query SiteChatRoomId { siteChatRoomId }`;

/** @type {Operation<ChatMessage[]>} */
export const chatHistory = repeatable`query ChatHistory($roomId: ID!, $last: Int!, $before: Int) {
  chatHistory(roomId: $roomId, last: $last, before: $before) { ...Message }
}`;

/** @type {Operation<ChatMessage>} */
export const chatMessages = repeatable`subscription ChatMessages($roomId: ID!, $after: Int!) {
  chatMessages(roomId: $roomId, after: $after) { ...Message }
}`;

/** @type {Operation<ChatMessage>} */
export const sendChatMessage = repeatable`mutation SendChatMessage($roomId: ID!, $text: String!, $clientId: String!) {
  sendChatMessage(roomId: $roomId, text: $text, clientId: $clientId) { ...Message }
}`;
