/* Connects to port TARGET on the loopback interface. */
#include "bounded.h"
#include <netinet/in.h>
#include <sys/socket.h>

int main(void) {
    struct sockaddr_in address = {AF_INET, htons(TARGET), {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    return answer(connect(connection, (struct sockaddr *)&address, sizeof address) == 0);
}
