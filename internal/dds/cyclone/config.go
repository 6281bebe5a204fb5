package cyclone

import (
	"fmt"
	"os"
	"strings"

	"github.com/limbic/limbic/internal/dds"
)

// configuration returns Cyclone's XML for config. The user's own comes last, so it wins.
func configuration(config dds.Config) string {
	const (
		noMulticast = `<AllowMulticast>false</AllowMulticast>`
		onLoopback  = `<Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces>`
	)
	// With Cyclone's default, a random port, peers that do not multicast could not find the participant.
	indexed := fmt.Sprintf(`<ParticipantIndex>auto</ParticipantIndex><MaxAutoParticipantIndex>%d</MaxAutoParticipantIndex>`, dds.LocalParticipants)
	often := fmt.Sprintf(`<SPDPInterval>%dms</SPDPInterval>`, dds.UnicastAnnouncement.Milliseconds())

	var general, discovery, user string
	if !config.IgnoreEnvironment {
		user = os.Getenv("CYCLONEDDS_URI")
	}
	switch config.Range {
	case dds.Subnet:
		discovery = indexed + peers(config.Peers)
	case dds.Localhost:
		general, discovery = noMulticast, indexed+often+peers(append([]string{"127.0.0.1"}, config.Peers...))
	case dds.Loopback:
		general, discovery = noMulticast+onLoopback, indexed+often+peers([]string{"127.0.0.1"})
	case dds.Off:
		general, discovery = noMulticast, fmt.Sprintf(`<ParticipantIndex>none</ParticipantIndex><Tag>ros_discovery_off_%d</Tag>`, os.Getpid())
	case dds.SystemDefault:
	}
	return fmt.Sprintf(`<CycloneDDS><Domain><General>%s</General>`+
		`<Discovery><ExternalDomainId>%d</ExternalDomainId>%s</Discovery>`+
		`<Internal><SocketReceiveBufferSize max="%[4]dB"/><SocketSendBufferSize max="%[4]dB"/>`+
		`<WriterLingerDuration>0s</WriterLingerDuration></Internal>`+
		`</Domain></CycloneDDS>,%s`, general, config.Domain, discovery, dds.SocketBuffer, user)
}

func peers(addresses []string) string {
	if len(addresses) == 0 {
		return ""
	}
	return `<Peers><Peer address="` + strings.Join(addresses, `"/><Peer address="`) + `"/></Peers>`
}
